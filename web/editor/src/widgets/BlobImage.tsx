import { useEffect, useState } from "preact/hooks";
import type { Bytes } from "../engine/protocol";

/** It stays blank for a format that the browser cannot show, such as TGA. */
export function BlobImage({ content, label }: { content: Blob | Bytes; label: string }) {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = URL.createObjectURL(new Blob([content]));
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [content]);
  return (
    <span class="blob-image checker">
      {url && <img src={url} alt={label} onError={() => setUrl(undefined)} />}
    </span>
  );
}
