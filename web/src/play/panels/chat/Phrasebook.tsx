import { useSignal } from "@preact/signals";
import type { Template } from "../../../generated";
import { t } from "../../../generated/words/chat";
import type { Game } from "../../Game";
import { Blanks } from "./Blanks";
import { byTopic, GROUPS, type Group, groupOf, matches, outline } from "./phrases";

/** Every sentence of the language, from the server's catalogue, by group or by a word in it. */
export function Phrasebook({ game, onSaid }: { game: Game; onSaid: () => void }) {
  const group = useSignal<Group>("help");
  const search = useSignal("");
  const chosen = useSignal<Template | null>(null);
  const open = (name: Group, words = "") => {
    group.value = name;
    search.value = words;
    chosen.value = null;
  };
  const isSearching = search.value.trim() !== "";
  const shown = game.templates.filter((each) =>
    isSearching ? matches(each, search.value) : groupOf(each) === group.value,
  );
  return (
    <section class="phrasebook" aria-label={t("phrases")}>
      <div class="row">
        {GROUPS.filter((name) => game.templates.some((each) => groupOf(each) === name)).map(
          (name) => (
            <button
              key={name}
              type="button"
              class="small"
              aria-pressed={!isSearching && name === group.value}
              onClick={() => open(name)}
            >
              {t(`group.${name}`)}
            </button>
          ),
        )}
        <input
          type="search"
          class="small"
          aria-label={t("find_phrase")}
          placeholder={t("find_phrase")}
          value={search.value}
          onInput={({ currentTarget }) => open(group.value, currentTarget.value)}
        />
      </div>
      {chosen.value ? (
        <Blanks game={game} template={chosen.value} onSaid={onSaid} />
      ) : (
        <div class="scroller" key={group.value}>
          {shown.length === 0 && <p class="muted">{t("no_phrase")}</p>}
          {byTopic(shown).map(([topic, templates]) => (
            <div key={topic}>
              {topic && <h3>{t(`topic.${topic}`)}</h3>}
              {templates.map((template) => (
                <button
                  key={`${template.kind} ${template.label}`}
                  type="button"
                  class="line"
                  onClick={() => (chosen.value = template)}
                >
                  {outline(template)}
                </button>
              ))}
            </div>
          ))}
        </div>
      )}
    </section>
  );
}
