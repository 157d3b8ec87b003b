using System;
using System.Linq;
using System.Threading;

namespace ConsoleGame
{
    /// <summary>A bug to plant in one client, so that there is a desync to find.</summary>
    enum Fault { None, Speed, Damage }

    /// <summary>What keeps the heroes' skills on the map.</summary>
    enum Cure { None, Land, Swept }

    static class Program
    {
        const string Usage = @"usage: game LOG [--land | --swept] [--live] [--wrong-speed | --wrong-damage]
  --land          land skills, and still move with PEPhysx
  --swept         land skills, and move with the swept solver
  --live          play for ten minutes in real time, and not 600 ticks at once
  --wrong-speed   from tick 150, red-1 is faster by 1/1024
  --wrong-damage  from tick 300, arrows take one more hit point";

        static readonly string[] Flags = { "--land", "--swept", "--live", "--wrong-speed", "--wrong-damage" };

        public static int Main(string[] args)
        {
            if (args.Length == 0 || args[0].StartsWith("-", StringComparison.Ordinal) || args.Skip(1).Except(Flags).Any())
            {
                Console.Error.WriteLine(Usage);
                return 2;
            }
            bool live = args.Contains("--live");
            Fault fault = args.Contains("--wrong-speed") ? Fault.Speed : args.Contains("--wrong-damage") ? Fault.Damage : Fault.None;
            Cure cure = args.Contains("--swept") ? Cure.Swept : args.Contains("--land") ? Cure.Land : Cure.None;
            var match = new Match(args[0], cure, fault);
            using (match.Lens)
            {
                while (match.Tick < (live ? 9000 : 600))
                {
                    match.Frame();
                    if (live) Thread.Sleep(66);
                }
            }
            Console.WriteLine($"{match.Escaped.Count} of 4 heroes left the map, and the library threw on {match.Throws} moves.");
            string trouble = match.Lens.Log.Error?.Message ?? match.Lens.Log.Warning;
            if (trouble == null) return 0;
            Console.Error.WriteLine("The log is not whole: " + trouble);
            return 1;
        }
    }
}
