import { dismiss, notices } from "../state/notices";
import { Button } from "../widgets/Button";

export function Notices() {
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map((notice) => (
        <p
          key={notice.text}
          class={notice.isError ? "clash" : "note"}
          role={notice.isError ? "alert" : undefined}
        >
          <span>{notice.text}</span>
          <Button icon="close" label="Dismiss" onClick={() => dismiss(notice)} />
        </p>
      ))}
    </div>
  );
}
