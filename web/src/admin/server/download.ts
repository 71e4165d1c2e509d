import { request } from "./api";

const KEEP_MS = 60_000;

/** A plain link could not carry the admin token. */
export async function download(path: string, name: string): Promise<void> {
  const response = await request(path);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}
