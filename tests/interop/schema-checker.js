// Checks values against the schemas of an OpenAPI description, more strictly than it asks: there, an
// object may gain fields in a later release, and here a field that is not described is a fault.

import { Ajv2020 } from "ajv/dist/2020.js";

/** @import { SchemaObject } from "ajv" */

/** @param {Record<string, SchemaObject>} named The description's `components.schemas`. */
export function strictChecker(named) {
  const ajv = new Ajv2020({ strictTypes: false, formats: { int32: true, int64: true, double: true } });
  for (const [name, schema] of Object.entries(named)) ajv.addSchema(closedWithin(schema), name);
  /** @type {Map<SchemaObject, import("ajv").ValidateFunction>} */
  const compiled = new Map();

  /**
   * @param {SchemaObject} schema
   * @param {unknown} value
   * @param {string} what
   */
  return function check(schema, value, what) {
    const validate = compiled.get(schema) ?? ajv.compile(closed(schema));
    compiled.set(schema, validate);
    if (validate(value)) return;
    const faults = validate.errors?.map(
      ({ instancePath, message, params }) => `  ${instancePath} ${message} ${JSON.stringify(params)}`,
    );
    throw new Error(`${what} is not as described:\n${faults?.join("\n")}\n${JSON.stringify(value)}`);
  };
}

/**
 * The schema of a whole value.
 * @param {SchemaObject} schema
 * @returns {SchemaObject}
 */
function closed(schema) {
  return { ...closedWithin(schema), unevaluatedProperties: false };
}

/**
 * A schema that may be one part of an `allOf`. It stays open to the other parts' fields.
 * @param {SchemaObject} schema
 * @returns {SchemaObject}
 */
function closedWithin(schema) {
  const result = { ...schema };
  if (schema.$ref) result.$ref = schema.$ref.split("/").at(-1);
  for (const key of ["allOf", "oneOf", "anyOf"]) result[key] &&= schema[key].map(closedWithin);
  for (const key of ["items", "additionalProperties"]) result[key] &&= closed(schema[key]);
  result.prefixItems &&= schema.prefixItems.map(closed);
  result.properties &&= Object.fromEntries(
    Object.entries(schema.properties).map(([name, field]) => [name, closed(field)]),
  );
  return result;
}
