export * from "./client";
export * from "./clock";
export * from "./feed";
export * from "./game";
export * from "./health";
export * from "./queries";
export * from "./touches";
export type * from "./types";
