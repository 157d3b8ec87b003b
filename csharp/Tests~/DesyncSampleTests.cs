using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using DesyncSample;

namespace ContactLens.Tests
{
    static class DesyncSampleTests
    {
        static string[] Logs(Scratch scratch) => Enumerable.Range(0, 10).Select(i => scratch[$"p{i}.jsonl.gz"]).ToArray();

        public static void AFloatInABuffIsFound() => Find(Fault.Float, "state.hp", 1, "0.1f");

        // The odd client has no line for what it did not do, so the place is that of the others.
        public static void AMissedBuffTickIsFound() => Find(Fault.Skip, "state.burning", 0, "--burning");

        public static void AnExtraRandomDrawIsFound() => Find(Fault.Draw, "event", 1, "Fault.Draw");

        public static void AChangedOrderOfUnitsIsFound() => Find(Fault.Order, "order", 1, "Log.Move(");

        static void Find(Fault fault, string field, int side, string code)
        {
            using (var scratch = new Scratch())
            {
                Client[] clients = Program.Play(fault, out int noticed);
                Check.True(noticed >= 400, "the fault struck");
                Check.Equal(clients[Program.OddClient].Struck, noticed, "the first tick whose checksums differ");
                Check.True(Program.Save(clients, scratch["."]) && clients.All(client => client.Log.Warning == null), "all is saved");

                string said = Tool.Diff(Logs(scratch));
                Check.True(Regex.IsMatch(said, $@"^{{""result"":""differs"",""tick"":{noticed},.*""field"":""{field}"""), said + " has the tick and the field");
                Check.True(Regex.IsMatch(said, @"""groups"":\[\[(""[^""]*"",?){9}\],\[""[^""]*p7\.jsonl\.gz""\]\]"), said + " sets p7 apart");
                string place = Regex.Match(said, @"""at"":\[([^,]*),([^\]]*)\]").Groups[1 + side].Value.Trim('"');
                Check.True(place.Contains(":"), said + " has a place");
                string line = File.ReadAllLines("csharp/DesyncSample~/" + place.Split(':')[0])[int.Parse(place.Split(':')[1]) - 1];
                Check.True(line.Contains(code), $"{place}, {line.Trim()}, has {code}");
            }
        }

        public static void ThePagesShowWhatDiffSays()
        {
            using (var scratch = new Scratch())
            {
                Check.Equal(0, Program.Main(new[] { scratch["logs"], "draw" }), "the exit code");
                string said = Tool.DiffInWords(scratch["logs/p?.jsonl.gz"]).Replace(scratch["logs"], "logs");
                foreach (string page in new[] { "docs/desync.md", "docs/desync.zh-CN.md" })
                {
                    string[] shown = Regex.Match(File.ReadAllText(page), "```\n(9 agree[^`]*)\n```").Groups[1].Value.Split('\n');
                    Check.True(shown.Length > 1 && shown.All(line => line == "…" || said.Contains(line)), $"{page} shows lines of\n{said}");
                }
            }
        }

        public static void LogsThatItSavedEarlierStillShowTheirFault() =>
            Check.True(Tool.DiffInWords("testdata/logs/tanks/p?.jsonl.gz").Contains("2 agree, and testdata/logs/tanks/p7.jsonl.gz differs"), "p7 is the odd one");

        public static void SoundClientsAgreeAndKeepToTheYard()
        {
            using (var scratch = new Scratch())
            {
                Client[] clients = Program.Play(Fault.None, out int noticed);
                Check.Equal(0, noticed);
                Check.True(Program.Save(clients, scratch["."]), "all is saved");
                Check.Equal(Tool.Same, Tool.Diff(Logs(scratch)));
                Check.Equal("{\"result\":\"own-solver\"}", Tool.VerifyWithTrouble(Logs(scratch)[0]));
            }
        }
    }
}
