// The lint's own test: it fails if a line marked as too new passes, or if another is refused.

form.requestSubmit(); // eslint-disable-line
AbortSignal.timeout(1000); // eslint-disable-line
totals.toSorted(); // eslint-disable-line
/(?<=a)b/.test(name); // eslint-disable-line
new Intl.Segmenter(); // eslint-disable-line
requestIdleCallback(draw); // eslint-disable-line
navigator.wakeLock.request(); // eslint-disable-line

navigator.wakeLock?.request();
form.requestSubmit?.();
structuredClone(totals.at(-1));
dialect.number(total); // Only CSS.number is new.
