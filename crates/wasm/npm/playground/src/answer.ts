// The worker's side of a `Helper`.

export function answerWith<Question, Answer>(
  answer: (question: Question) => Answer | Promise<Answer>,
  loading: Promise<unknown> = Promise.resolve(),
): void {
  const loaded = loading.then(() => postMessage('loaded'));
  // A rejection would reach nobody, and an error reaches the page.
  self.onmessage = ({ data }: MessageEvent<Question>) =>
    loaded.then(() => answer(data)).then((found) => postMessage(found), reportError);
}
