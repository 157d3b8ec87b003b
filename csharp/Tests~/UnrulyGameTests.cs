using System;

namespace ContactLens.Tests
{
    static class UnrulyGameTests
    {
        const int Ticks = 3000;

        public static void RecordingChangesNoResult()
        {
            using (var scratch = new Scratch())
            {
                UnrulyGame recorded = new UnrulyGame(scratch["log"], 1), bare = new UnrulyGame(null, 1) { Bare = true };
                while (bare.Tick < Ticks)
                {
                    if (bare.Tick == Ticks - 500) recorded.Lens.Dispose();
                    recorded.Frame();
                    bare.Frame();
                    Check.Equal(bare.Positions, recorded.Positions, "the positions at tick " + bare.Tick);
                }
                Check.True(bare.Throws > 0 && bare.Throws == recorded.Throws && bare.Hits > 100, "both threw and hit alike");
            }
        }

        public static void ItsLogVerifiesAndRollbacksLeaveNoTrace()
        {
            for (int seed = 1; seed <= 3; seed++)
            {
                using (var scratch = new Scratch())
                {
                    UnrulyGame straight = new UnrulyGame(scratch["a"], seed), rolled = new UnrulyGame(scratch["b"], seed);
                    var random = new Random(seed);
                    while (straight.Tick < Ticks)
                    {
                        straight.Frame();
                        if (random.Next(10) == 0)
                        {
                            for (int ahead = random.Next(1, 8); ahead > 0; ahead--) rolled.Frame(true);
                            rolled.Rollback(straight.Tick);
                        }
                        rolled.Frame();
                        if (random.Next(5) == 0) rolled.Lens.Log.Confirmed(rolled.Tick);
                    }
                    foreach (Recorder log in new[] { straight.Lens.Log, rolled.Lens.Log })
                    {
                        log.Dispose();
                        Check.Equal(null, log.Error?.Message ?? log.Warning);
                    }
                    Check.True(straight.Throws > 0, "a move threw");
                    Check.Equal(Tool.Same, Tool.Verify(scratch["a"]));
                    Check.Equal(Tool.Same, Tool.Verify(scratch["b"]));
                    Check.Equal(Tool.Same, Tool.Diff(scratch["a"], scratch["b"]));
                }
            }
        }
    }
}
