// Prints, as JSON, the path from `window` to each API that one of the oldest browsers lacks.
import { complaint, isKnown, partsOf } from "../../compatibility/support.js";

const isTooNew = (feature) => isKnown(feature) && complaint(feature, { inPart: true });
const nameOf = (feature) => feature.split(".").at(-1);

/** MDN lists a built-in's own members and its prototype's alike. */
function pathsOf(owner, member) {
  const name = nameOf(member);
  if (name === owner) return [];
  if (owner === "Window") return [[name]];
  if (name.endsWith("_static")) return [[owner, name.replace(/_static$/, "")]];
  return [
    [owner, name],
    [owner, "prototype", name],
  ];
}

const owners = [...partsOf("api"), ...partsOf("javascript.builtins")];
const members = owners.flatMap((owner) =>
  partsOf(owner)
    .filter(isTooNew)
    .flatMap((member) => pathsOf(nameOf(owner), member)),
);
const globals = owners.filter(isTooNew).map((owner) => [nameOf(owner)]);
console.log(JSON.stringify([...members, ...globals]));
