using System;
using System.Collections.Generic;

namespace ContactLens.Tests
{
    /// <summary>Assertions. Each throws if it does not hold.</summary>
    static class Check
    {
        public static void True(bool condition, string what)
        {
            if (!condition) throw new Exception("not true: " + what);
        }

        public static void Equal<T>(T want, T got, string what = "the value")
        {
            if (!EqualityComparer<T>.Default.Equals(want, got)) throw new Exception($"{what} is\n{got}\nand should be\n{want}");
        }

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                return thrown;
            }
            throw new Exception("no " + typeof(T).Name + " was thrown");
        }

        /// <summary>So far, by this thread. It collects first, since a collection in the background can add to .NET's count.</summary>
        public static long BytesAllocated()
        {
            GC.Collect();
            return GC.GetAllocatedBytesForCurrentThread();
        }

        /// <summary>Runs the action once to warm it up, and then checks that more runs allocate nothing.</summary>
        public static void NoAllocation(Action action, int runs = 1000)
        {
            action();
            long before = BytesAllocated();
            for (int i = 0; i < runs; i++) action();
            Equal(0, GC.GetAllocatedBytesForCurrentThread() - before, $"the number of bytes allocated in {runs} runs");
        }
    }
}
