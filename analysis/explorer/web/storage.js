// The browser's storage, which it may refuse. `place` is "localStorage" or "sessionStorage".

export function recall(place, key) {
  try {
    return JSON.parse(window[place].getItem(key));
  } catch {
    return null;
  }
}

// Says whether the value was kept.
export function remember(place, key, value) {
  try {
    window[place].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
