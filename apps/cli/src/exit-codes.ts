export const EXIT = {
  complete: 0,
  failed: 1,
  usage: 2,
  partial: 3,
  rejected: 4,
  blocked: 5,
  cancelled: 6,
} as const;
