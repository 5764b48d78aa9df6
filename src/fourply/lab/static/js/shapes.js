// Whether data from a user's file has the shape that the page draws from.
//
// A shape is a type's name such as "string", a test, or an object with a shape for each key.

export function fits(value, shape) {
  if (typeof shape === "function") return shape(value);
  if (typeof shape === "string") return typeof value === shape;
  return isTable(value) && Object.entries(shape).every(([key, each]) => fits(value[key], each));
}

export function optional(shape) {
  return (value) => value === null || value === undefined || fits(value, shape);
}

export function listOf(shape) {
  return (value) => Array.isArray(value) && value.every((each) => fits(each, shape));
}

export function tableOf(shape) {
  return (value) => isTable(value) && listOf(shape)(Object.values(value));
}

/** What holds a heuristic's keys. */
export const weighing = { weights: tableOf(Number.isFinite), features: tableOf({}) };

function isTable(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
