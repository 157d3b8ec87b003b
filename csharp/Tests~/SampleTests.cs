using System.Linq;

namespace ContactLens.Tests
{
    static class SampleTests
    {
        static string Play(Scratch scratch, params string[] flags)
        {
            string path = scratch["log" + string.Concat(flags)];
            Check.Equal(0, ConsoleGame.Program.Main(new[] { path }.Concat(flags).ToArray()), "the exit code");
            return path;
        }

        public static void ItsLogVerifiesUnderBothSolvers()
        {
            using (var scratch = new Scratch())
            {
                foreach (string path in new[] { Play(scratch), Play(scratch, "--swept") })
                {
                    Check.Equal(Tool.Same, Tool.Verify(path));
                    string log = scratch.Read(path);
                    foreach (string part in new[] { "\"why\":\"dash\"", "\"hit\":true", "\"hit\":false", "\"gone\":true", "\"active\":false", "\"active\":true" })
                    {
                        Check.True(log.Contains(part), "the log has " + part);
                    }
                    Check.True(!log.Contains("\"start\""), "every move follows from the one before");
                }
            }
        }

        public static void DiffPinsEachPlantedFault()
        {
            using (var scratch = new Scratch())
            {
                string good = Play(scratch);
                Check.Equal("{'result':'differs','tick':150,'unit':'red-1','field':'speed','a':5120,'b':5121}".Replace('\'', '"'),
                    Tool.Diff(good, Play(scratch, "--wrong-speed")));
                Check.Equal("{'result':'differs','tick':342,'unit':'blue-2','field':'state.hp','a':75,'b':74}".Replace('\'', '"'),
                    Tool.Diff(good, Play(scratch, "--wrong-damage")));
            }
        }
    }
}
