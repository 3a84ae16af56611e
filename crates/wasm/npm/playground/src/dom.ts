export function byId<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Node[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export type Mood = 'good' | 'bad' | 'neutral';

export type Remark = [text: string, mood: Mood];

export function say(id: string, text: string, mood: Mood = 'neutral'): void {
  byId(id).textContent = text;
  byId(id).dataset.mood = mood;
}

export function copiesOnClick(id: string, text: () => string | Promise<string>): void {
  const button = byId(id);
  const label = button.textContent;
  button.onclick = async () => {
    const copied = Promise.resolve(text()).then((found) => navigator.clipboard.writeText(found));
    button.textContent = await copied.then(
      () => 'Copied',
      () => 'Cannot copy',
    );
    setTimeout(() => Object.assign(button, { textContent: label }), 1500);
  };
}
