// Writes site/generated/api.d.ts from the binary that CHIMERA_BIN names.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { API_TYPES, apiTypes } from "./api-types.js";

const description = execFileSync(process.env.CHIMERA_BIN ?? "chimera", ["openapi"], { encoding: "utf8" });
writeFileSync(API_TYPES, await apiTypes(JSON.parse(description)));
