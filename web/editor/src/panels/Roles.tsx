// Asks what the files that have come in are for.
import { useState } from "preact/hooks";
import type { Option } from "../engine/table";
import { helpOf, titleOf } from "../model/options";
import { guessRoles, rolesOf } from "../model/roles";
import type { Values } from "../model/scene";
import { fits, isOneLayer, replaceScene, setValues, target } from "../state/editing";
import { unplaced } from "../state/intake";
import { addLayerOfFiles } from "../state/layer-actions";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { FileImage } from "./Files";
import { Notices } from "./Notices";

function Role(props: { file: string; role?: Option; onChoose: (role?: Option) => void }) {
  const { file, role, onChoose } = props;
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
    </li>
  );
}

export function RolesDialog({ files }: { files: string[] }) {
  const [roles, setRoles] = useState(() => guessRoles(files));
  const close = () => (unplaced.value = []);
  const valuesFor = (scope: Option["scope"]): Values =>
    Object.fromEntries(
      roles.flatMap((role, i) => (role?.scope === scope ? [[role.name, files[i]]] : [])),
    );
  const place = (inLayer: (values: Values) => void) => {
    if (roles.some((role) => role?.scope === "layer")) inLayer(valuesFor("layer"));
    setValues(valuesFor("picture"), { at: "top" });
    close();
  };
  const start = () => {
    replaceScene({ ...valuesFor("layer"), ...valuesFor("picture"), fill: 0.7 });
    close();
  };
  const needsLayer = !isOneLayer.value && roles.some((role) => role && !fits(role));
  const here = target.value === "top" ? "Use in this scene" : `Use in layer ${target.value + 1}`;
  return (
    <Dialog title={files.length > 1 ? "What are they for?" : "What is it for?"} onClose={close}>
      <ul class="roles scrolling">
        {files.map((file, i) => (
          <Role
            key={file}
            file={file}
            role={roles[i]}
            onChoose={(role) => setRoles(roles.with(i, role))}
          />
        ))}
      </ul>
      <footer>
        <Button label="Start a new scene" onClick={start} />
        <Button
          label="Add as a layer"
          onClick={() => place((values) => void addLayerOfFiles(values))}
        />
        <Button
          label={here}
          hint={needsLayer ? "Select a layer for it first" : undefined}
          isDisabled={needsLayer}
          onClick={() => place(setValues)}
        />
      </footer>
      <Notices />
    </Dialog>
  );
}
