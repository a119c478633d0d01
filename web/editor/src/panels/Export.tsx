import { HelpBox, OptionRow } from "../controls/OptionRow";
import type { Baked } from "../engine/protocol";
import type { Option } from "../engine/table";
import { spellBytes } from "../model/files";
import { table } from "../model/options";
import { withoutSceneName } from "../model/problem";
import {
  bake,
  cancelBake,
  changeOrder,
  isExporting,
  order,
  outcome,
  type Product,
  product,
  PRODUCTS,
  run,
  saveExport,
} from "../state/exporting";
import { commandFor } from "../state/outlet";
import { frameHeight, frameWidth } from "../state/preview";
import { BlobImage } from "../widgets/BlobImage";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { Segments } from "../widgets/Segments";
import { Command } from "./Code";
import { Notices } from "./Notices";

const MOST_NAMES_LISTED = 6;

/** What even `presets` takes, such as --quiet, concerns only a terminal. */
function shapesTheFile({ name, scope, commands }: Option): boolean {
  const isForTerminal = commands.includes("presets") || name === "output" || name === "preview";
  return scope === "run" && commands.includes(run.value.command) && !isForTerminal;
}

function Settings() {
  const { formats } = PRODUCTS[product.value];
  const options = table.options
    .filter(shapesTheFile)
    .sort((a, b) => Number(b.isCommon) - Number(a.isCommon));
  const refusal = outcome.value.is === "refused" ? outcome.value.message : "";
  return (
    <div class="scrolling">
      {formats.length > 1 && (
        <div class="option">
          <span>Format</span>
          <Segments
            label="Format"
            names={formats}
            chosen={order.value.format}
            onChoose={(format) => changeOrder({}, format)}
          />
        </div>
      )}
      {options.map((option) => (
        <OptionRow
          key={option.name}
          option={option}
          own={order.value.flags[option.name]}
          value={option.fallback}
          set={(value) => changeOrder({ [option.name]: value })}
        >
          {refusal.startsWith(`--${option.name}: `) && <p class="clash">{refusal}</p>}
        </OptionRow>
      ))}
    </div>
  );
}

const textureOf = (pixels: number) => spellBytes(4 * pixels);

function Result({ baked, frameCount }: { baked: Baked; frameCount: number }) {
  const { pictures, files, download, messages } = baked;
  const [first = { width: frameWidth.value, height: frameHeight.value, file: download }] = pictures;
  const pixels =
    product.value === "Sheet"
      ? pictures.reduce((sum, { width, height }) => sum + width * height, 0)
      : first.width * first.height * frameCount;
  const summary = messages.find((line) => line.startsWith("wrote "));
  const rest = files.length - MOST_NAMES_LISTED;
  return (
    <>
      <BlobImage content={first.file} label="What will be saved" />
      <dl aria-live="polite">
        <dt>Size</dt>
        <dd>
          {first.width} × {first.height}
          {pictures.length > 1 && `, the first of ${pictures.length} pictures`}
        </dd>
        {summary && (
          <>
            <dt>Holds</dt>
            <dd>{summary.replace(/^.*: /, "")}</dd>
          </>
        )}
        <dt>Texture memory</dt>
        <dd>{textureOf(pixels)} as RGBA</dd>
        <dt>Download</dt>
        <dd>
          {spellBytes(download.size)}: {files.slice(0, MOST_NAMES_LISTED).join(", ")}
          {rest > 0 && ` and ${rest} more`}
        </dd>
      </dl>
      {messages
        .filter((line) => line !== summary)
        .map((line) => (
          <p key={line} class="note">
            {withoutSceneName(line.replace(/^note: /, ""))}
          </p>
        ))}
    </>
  );
}

function Outcome() {
  const now = outcome.value;
  if (now.is === "baked") return <Result baked={now.baked} frameCount={now.progress?.count ?? 1} />;
  if (now.is !== "baking")
    return (
      <div class="waiting">
        <p role="alert" class={now.is === "refused" ? "clash" : "muted"}>
          {now.is === "refused" ? withoutSceneName(now.message) : "Cancelled."}
        </p>
        <Button label="Bake again" onClick={bake} />
      </div>
    );
  const { drawn = 0, count = 0 } = now.progress ?? {};
  const memory = textureOf(count * frameWidth.value * frameHeight.value);
  return (
    <div class="waiting">
      <progress aria-label="Baking" max={count || 1} value={drawn} />
      <p class="muted">
        {count ? `${drawn} of ${count} frames, which take ${memory} untrimmed` : "Baking…"}
      </p>
      <Button label="Cancel" onClick={cancelBake} />
    </div>
  );
}

export function ExportDialog() {
  const names = Object.keys(PRODUCTS) as Product[];
  return (
    <Dialog title="Export" onClose={() => (isExporting.value = false)}>
      <div class="export">
        <div class="settings">
          <Segments
            label="What to export"
            names={names}
            chosen={product.value}
            onChoose={(name) => (product.value = name)}
          />
          <Settings />
          <HelpBox />
        </div>
        <div class="outcome scrolling">
          <Outcome />
        </div>
      </div>
      <footer>
        <Command line={commandFor(run.value)} />
        <Button
          icon="save"
          label="Download"
          showsLabel
          isPrimary
          isDisabled={outcome.value.is !== "baked"}
          onClick={saveExport}
        />
      </footer>
      <Notices />
    </Dialog>
  );
}
