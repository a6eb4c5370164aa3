export * from "./arrivals";
export * from "./faces";
export * from "./included";
export * from "./Picker";
export * from "./sets";
