export const gcd = (a: number, b: number): number => (b === 0 ? Math.abs(a) : gcd(b, a % b));

export const lcm = (a: number, b: number): number => (a / gcd(a, b)) * b;

/** Smallest first, and the number itself last. */
export function divisorsOf(number: number): number[] {
  const divisors: number[] = [];
  for (let divisor = 1; divisor <= number; divisor++) {
    if (number % divisor === 0) divisors.push(divisor);
  }
  return divisors;
}
