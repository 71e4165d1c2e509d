import { onSite } from "../common/site";
import type { Catalogue } from "../generated";

const RETRY_MS = 2000;

/** The sentences of the language. Asks until the server answers. */
export async function fetchCatalogue(onFailure = () => {}): Promise<Catalogue> {
  for (;;) {
    try {
      const response = await fetch(onSite("/api/language"));
      if (response.ok) return await response.json();
    } catch {
      onFailure();
    }
    await new Promise((retry) => setTimeout(retry, RETRY_MS));
  }
}
