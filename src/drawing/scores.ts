/** A share from 0 to 1. Only perfect agreement reads as 100. */
export function percent(share: number | null, digits: number): string {
  return share === null || Number.isNaN(share) ? '-' : below(100, 100 * share, digits);
}

/** Kappa or alpha. Only perfect agreement reads as 1. */
export function coefficient(value: number | null, digits: number): string {
  return value === null ? '-' : below(1, value, digits);
}

function below(top: number, value: number, digits: number): string {
  return (value < top ? Math.min(value, top - 10 ** -digits) : value).toFixed(digits);
}
