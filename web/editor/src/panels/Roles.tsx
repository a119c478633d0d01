// Asks what the files that have come in are for.
import { useState } from "preact/hooks";
import type { Option } from "../engine/table";
import { findOption, helpOf, titleOf } from "../model/options";
import { guessRoles, rolesOf } from "../model/roles";
import { changed, TOP, type Values, without } from "../model/scene";
import { startBar } from "../state/bars";
import { insisting, isOneLayer, kindFor, layerAt, level, revise, target } from "../state/editing";
import { type Arrival, replaceNamesakes, unplaced } from "../state/intake";
import { addLayerOfFiles } from "../state/layer-actions";
import { tell } from "../state/notices";
import { edit, work } from "../state/work";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { FileImage } from "./Files";
import { Notices } from "./Notices";

function Role(props: { arrival: Arrival; role?: Option; onChoose: (role?: Option) => void }) {
  const { arrival, role, onChoose } = props;
  const { name: file, namesake } = arrival;
  const all = rolesOf(file);
  return (
    <li>
      <FileImage name={file} />
      <label>
        <span>{file}</span>
        <select
          value={role?.name ?? ""}
          onChange={({ currentTarget }) => onChoose(all[currentTarget.selectedIndex])}
        >
          {all.map(({ name }) => (
            <option key={name} value={name}>
              {titleOf(name)}
            </option>
          ))}
          <option value="">Keep for later</option>
        </select>
      </label>
      <p class="muted">{role && helpOf(role)}</p>
      {namesake && (
        <p class="note">
          <span>You have another {namesake}. Both are kept, unless this is its new version.</span>
          <Button label="Replace it" onClick={() => replaceNamesakes([arrival])} />
        </p>
      )}
    </li>
  );
}

/** An option that repeats takes all its files. */
function valuesOf(files: string[], roles: (Option | undefined)[]): Values {
  const filesFor = (role: Option) => files.filter((_, i) => roles[i] === role);
  return Object.fromEntries(
    roles.flatMap((role) =>
      role ? [[role.name, filesFor(role)[1] ? filesFor(role) : filesFor(role)[0]]] : [],
    ),
  );
}

/** What the selection cannot have, such as a palette, goes to the top level in the same step. */
function giveToSelection(values: Values, kind: Values): void {
  const path = target.value;
  const own = without(values, (name) =>
    level.value ? !level.value.readings[name] : findOption(name)?.scope !== "layer",
  );
  const onTop = without(values, (name) => name in own);
  revise((from) =>
    insisting({ ...from, scene: changed(from.scene, TOP, onTop) }, path, { ...kind, ...own }),
  );
}

function addAsLayer(values: Values): void {
  const own = without(values, (name) => findOption(name)?.isRootOnly === true);
  const onTop = without(values, (name) => name in own);
  if (Object.keys(own).length > 0) addLayerOfFiles(own, onTop);
  else edit({ scene: changed(work.value.scene, TOP, onTop) });
}

export function RolesDialog({ arrivals }: { arrivals: Arrival[] }) {
  const files = arrivals.map(({ name }) => name);
  const [chosen, setChosen] = useState(new Map<string, Option | undefined>());
  const roles = guessRoles(arrivals).map((guess, i) =>
    chosen.has(files[i]!) ? chosen.get(files[i]!) : guess,
  );
  const close = () => (unplaced.value = []);
  const place = (use: (values: Values) => void) => {
    const unused = files.filter((_, i) => !roles[i]);
    use(valuesOf(files, roles));
    if (unused.length > 0) tell(`Kept for later, under Files: ${unused.join(", ")}.`);
    close();
  };
  const start = (values: Values) =>
    startBar(
      { ...values, fill: 0.7 },
      { files: without(work.value.files, (name) => !files.includes(name)) },
    );
  const twice = roles.find((role, i) => role && !role.repeats && roles.indexOf(role) !== i);
  const kind = kindFor(roles.filter((role) => role?.scope === "layer") as Option[]);
  const needsLayer = !isOneLayer.value && kind.kind !== undefined;
  const layer = layerAt(target.value);
  return (
    <Dialog title={files.length > 1 ? "What are they for?" : "What is it for?"} onClose={close}>
      <ul class="roles scrolling">
        {arrivals.map((arrival, i) => (
          <Role
            key={arrival.name}
            arrival={arrival}
            role={roles[i]}
            onChoose={(role) => setChosen(new Map(chosen).set(arrival.name, role))}
          />
        ))}
      </ul>
      {twice && (
        <p class="clash" role="alert">
          Only one file can be the {titleOf(twice.name)}. Give the other another role, or keep it
          for later.
        </p>
      )}
      <footer>
        {arrivals.filter(({ namesake }) => namesake).length > 1 && (
          <Button label="Replace them all" onClick={() => replaceNamesakes(arrivals)} />
        )}
        <Button label="Start a new bar" isDisabled={!!twice} onClick={() => place(start)} />
        <Button label="Add as a layer" isDisabled={!!twice} onClick={() => place(addAsLayer)} />
        <Button
          label={layer ? `Use in layer ${layer.number}` : "Use in this scene"}
          hint={needsLayer ? "Select a layer for it first" : undefined}
          isDisabled={!!twice || needsLayer}
          onClick={() => place((values) => giveToSelection(values, kind))}
        />
      </footer>
      <Notices />
    </Dialog>
  );
}
