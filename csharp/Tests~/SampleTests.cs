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

        public static void ItShowsTheDiseaseAndBothCures()
        {
            using (var scratch = new Scratch())
            {
                foreach (string[] flags in new[] { new string[0], new[] { "--land" }, new[] { "--swept" } })
                {
                    string path = Play(scratch, flags), log = scratch.Read(path), said = Tool.VerifyWithTrouble(path);
                    Check.Equal(Tool.Same, Tool.Verify(path));
                    foreach (string part in new[] { "'dash'", "'flash'", "'knock-back'", "'knock-up'", "'hit':true", "'hit':false", "'gone':true", "'active':false", "'active':true" })
                    {
                        Check.True(log.Contains(part.Replace('\'', '"')), "the log has " + part);
                    }
                    foreach (string kind in new[] { "escape", "in-wall", "lost-skill", "breach" }) Check.Equal(flags.Length == 0, said.Contains(kind), $"whether {said} has {kind}");
                    Check.Equal(flags.Length > 0, log.Contains("\"start\""), "whether a move begins elsewhere than the last ended");
                }
            }
        }

        public static void LogsOfEarlierSamplesStillVerify()
        {
            foreach (string name in new[] { "package-1-classic", "package-1-swept", "skills-landed" }) Check.Equal(Tool.Same, Tool.Verify($"testdata/logs/{name}.jsonl"));
        }

        public static void DiffPinsEachPlantedFault()
        {
            using (var scratch = new Scratch())
            {
                string good = Play(scratch);
                Check.Equal("{'result':'differs','tick':150,'unit':'red-1','field':'speed','a':5120,'b':5121}".Replace('\'', '"'),
                    Tape.WithoutPlaces(Tool.Diff(good, Play(scratch, "--wrong-speed"))));
                Check.Equal("{'result':'differs','tick':310,'unit':'red-1','field':'state.hp','a':0,'b':-1}".Replace('\'', '"'),
                    Tape.WithoutPlaces(Tool.Diff(good, Play(scratch, "--wrong-damage"))));
            }
        }
    }
}
