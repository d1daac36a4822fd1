// The browser's storage, which it may refuse. `place` is "localStorage" or "sessionStorage".

function using(place, action, ifRefused) {
  try {
    return action(window[place]);
  } catch {
    return ifRefused;
  }
}

export const keysIn = (place) => using(place, Object.keys, []);
export const recall = (place, key) => using(place, (storage) => JSON.parse(storage.getItem(key)), null);
export const forget = (place, key) => using(place, (storage) => storage.removeItem(key));

// Says whether the value was kept.
export function remember(place, key, value) {
  const store = (storage) => {
    storage.setItem(key, JSON.stringify(value));
    return true;
  };
  return using(place, store, false);
}
