import { computed } from "@preact/signals";
import { assistant } from "../engine/engine";
import { table } from "../model/options";
import { replaceScene } from "../state/editing";
import { fill } from "../state/playback";
import { moment } from "../state/preview";
import { work } from "../state/work";
import { Thumbnail } from "./Thumbnail";

const chosen = computed(() => work.value.scene.preset);

function drawingOf(preset: string) {
  const state = { fill: fill.value, time: moment.value?.time };
  const json = JSON.stringify({ preset, scale: devicePixelRatio / 4 });
  return { slot: `preset ${preset}`, json, files: {}, state };
}

export function Presets() {
  return (
    <section class="presets" aria-label="Presets">
      <h2>Presets</h2>
      <div class="scrolling">
        {table.presets.map(({ name, summary }) => (
          <button
            key={name}
            type="button"
            title={summary}
            aria-pressed={chosen.value === name}
            onClick={() => replaceScene({ preset: name, fill: +fill.value.toFixed(2) })}
          >
            <Thumbnail engine={assistant} drawing={() => drawingOf(name)} side={88} />
            <span>{name}</span>
          </button>
        ))}
      </div>
    </section>
  );
}
