using System;
using System.Diagnostics;

namespace ContactLens.Tests
{
    static class Bench
    {
        /// <summary>
        /// Prints the processor time and the allocation of one operation, over about two seconds of batches.
        /// One call of <paramref name="batch"/> does <paramref name="operations"/> of them.
        /// </summary>
        public static void Report(string name, int operations, Action batch)
        {
            batch();
            long count = 0, bytes = 0;
            TimeSpan start = ProcessorTime(), spent;
            do
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                for (long until = Stopwatch.GetTimestamp() + Stopwatch.Frequency / 4; Stopwatch.GetTimestamp() < until; count += operations) batch();
                bytes += GC.GetAllocatedBytesForCurrentThread() - before;
                spent = ProcessorTime() - start;
            }
            while (spent.TotalSeconds < 2);
            Console.WriteLine(FormattableString.Invariant($"{name,-44} {spent.Ticks * 100.0 / count,8:F0} ns {(double)bytes / count,8:F2} bytes"));
        }

        static TimeSpan ProcessorTime()
        {
            using (Process self = Process.GetCurrentProcess()) return self.TotalProcessorTime;
        }
    }
}
