// The site's types, which are generated from the server's own description.

import openapiTS, { astToString } from "openapi-typescript";

export const API_TYPES = new URL("../../site/generated/api.d.ts", import.meta.url);

const HEADER = "// Made from /openapi.json by `cargo xtask types`. Don't edit it.\n\n";

/** @param {import("openapi-typescript").OpenAPI3} description */
export async function apiTypes(description) {
  return HEADER + astToString(await openapiTS(description, { defaultNonNullable: false }));
}
