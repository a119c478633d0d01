import { Thumbnail } from "../panels/Thumbnail";
import { fill, isPlaying, rest, scrub, togglePlay } from "../state/playback";
import { engine, moment, shownAt } from "../state/preview";
import { Button } from "../widgets/Button";
import { Slider } from "../widgets/Slider";
import { backdrop } from "./view";

const STRIP_PERCENTS = [0, 5, 25, 50, 75, 95, 100];

function Scrubber() {
  // A drag that ends where it began makes no change event.
  const settle = () => moment.value && !isPlaying.value && rest(fill.value);
  return (
    <div class="scrubber" onPointerUp={settle}>
      <Button
        icon={isPlaying.value ? "pause" : "play"}
        label={isPlaying.value ? "Pause" : "Play"}
        onClick={togglePlay}
      />
      <Slider
        label="Scrub the fill"
        low={0}
        high={1}
        step={0.005}
        value={fill.value}
        onSlide={scrub}
        onRelease={rest}
      />
      <span class="percent">{+(100 * fill.value).toFixed(isPlaying.value ? 0 : 1)}%</span>
    </div>
  );
}

export function Timeline() {
  return (
    <section class="timeline" aria-label="Fills">
      <Scrubber />
      <div class="strip">
        {STRIP_PERCENTS.map((percent) => (
          <button
            key={percent}
            type="button"
            aria-label={`Fill to ${percent}%`}
            onClick={() => rest(percent / 100)}
          >
            <span class={backdrop.value}>
              <Thumbnail
                engine={engine}
                drawing={() => shownAt({ fill: percent / 100 })}
                side={112}
              />
            </span>
            {percent}%
          </button>
        ))}
      </div>
    </section>
  );
}
