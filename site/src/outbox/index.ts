export * from "./entries";
export * from "./follow";
export * from "./prices";
export * from "./requests";
export * from "./transact";
export * from "./Tray";
export * from "./under-way";
export * from "./wording";
