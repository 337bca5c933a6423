// What a pupil knows about the first lesson, whose numbers differ each time.

const tan = (degrees) => Math.tan((degrees * Math.PI) / 180);

// For each step of the first lesson: its question, and the answer from the numbers in that.
export const STEPS = [
  [/^At (\d+)°, the beam is .* on a wall (\d+) m away\?$/, (angle, distance) => distance * tan(angle)],
  [/^The wall is (\d+) m away, and the beam is (\d+)° up/, (distance, angle) => distance * tan(angle)],
  [/^A mark is ([\d.]+) m high, on a wall (\d+) m away/, (height, distance) => (Math.atan2(height, distance) * 180) / Math.PI],
];

export function answerTo(text, [question, work]) {
  const [, ...numbers] = text.match(question);
  return work(...numbers.map(Number)).toFixed(2);
}
