// A file's role is the option that names it.
import type { Option } from "../engine/table";
import { sortOf } from "./files";
import { filesTakenBy, table } from "./options";

/** Common ones first. */
export function rolesOf(file: string): Option[] {
  return table.options
    .filter((option) => filesTakenBy(option).some((sort) => sort === sortOf(file)))
    .sort((a, b) => Number(b.isCommon) - Number(a.isCommon));
}

/** Artists' words for what the options call otherwise. */
const SYNONYMS: Partial<Record<string, string>> = {
  fill: "sprite",
  full: "sprite",
  back: "under",
  background: "under",
  bg: "under",
  front: "over",
  frame: "over",
  handle: "tip",
};

/** A file such as hp_mask.png says what it is. Of the others, one of each sort gets a role. */
export function guessRoles(files: string[]): (Option | undefined)[] {
  const named = files.map((file) => {
    const words = file
      .toLowerCase()
      .split(/[^a-z]+/)
      .map((word) => SYNONYMS[word] ?? word);
    return rolesOf(file).find(({ name }) => words.includes(name));
  });
  return files
    .map((file, i) => named[i] ?? rolesOf(file)[0])
    .map((role, i, all) =>
      (named.includes(role) ? named : all).indexOf(role) === i ? role : undefined,
    );
}
