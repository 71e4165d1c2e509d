import { useEffect, useState } from "preact/hooks";
import type { Show } from "../../generated";
import { fetchCatalogue } from "../../play/catalogue";
import { Game } from "../../play/Game";
import { changedWords } from "../../words/lookup";

/** Holds the seat for as long as the step is shown. The function joins it afresh. */
export function useGame(token: string, show: Show): [Game | null, () => void] {
  const [attempt, setAttempt] = useState(0);
  const [game, setGame] = useState<Game | null>(null);
  useEffect(() => {
    let joined: Game | null = null;
    let wanted = true;
    fetchCatalogue().then(({ templates }) => {
      if (!wanted) return;
      joined = new Game(token, templates, show);
      setGame(joined);
    });
    return () => {
      wanted = false;
      joined?.link.close();
      changedWords.value = {};
      setGame(null);
    };
  }, [token, attempt]);
  return [game, () => setAttempt(attempt + 1)];
}
