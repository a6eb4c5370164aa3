export * from "./names";
export * from "./players";
export * from "./SignedIn";
export * from "./wallet";
