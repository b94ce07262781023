import { jest } from '@jest/globals';
import { StepClock } from './step-clock.js';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

const after = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

it('leaves out waits, also those that overlap, and calls time only on work', async () => {
  const onLimit = jest.fn();
  const clock = new StepClock(1_000, onLimit);
  await jest.advanceTimersByTimeAsync(600);
  void clock.standingStill(after(5_000));
  void clock.standingStill(after(8_000));
  await jest.advanceTimersByTimeAsync(8_399);
  expect(onLimit).not.toHaveBeenCalled();
  await jest.advanceTimersByTimeAsync(1);
  expect(onLimit).toHaveBeenCalledTimes(1);
  expect(clock.stop()).toBe(1_000);
});
