using System;
using System.Linq;
using System.Threading;

namespace ConsoleGame
{
    /// <summary>A bug to plant in one client, so that there is a desync to find.</summary>
    enum Fault { None, Speed, Damage }

    static class Program
    {
        const string Usage = @"usage: game LOG [--swept] [--live] [--wrong-speed | --wrong-damage]
  --swept         move with the swept solver
  --live          play for ten minutes in real time, and not 600 ticks at once
  --wrong-speed   from tick 150, red-1 is faster by 1/1024
  --wrong-damage  from tick 300, arrows take one more hit point";

        static readonly string[] Flags = { "--swept", "--live", "--wrong-speed", "--wrong-damage" };

        public static int Main(string[] args)
        {
            if (args.Length == 0 || args[0].StartsWith("-", StringComparison.Ordinal) || args.Skip(1).Except(Flags).Any())
            {
                Console.Error.WriteLine(Usage);
                return 2;
            }
            bool live = args.Contains("--live");
            Fault fault = args.Contains("--wrong-speed") ? Fault.Speed : args.Contains("--wrong-damage") ? Fault.Damage : Fault.None;
            var match = new Match(args[0], args.Contains("--swept"), fault);
            using (match.Lens)
            {
                while (match.Tick < (live ? 9000 : 600))
                {
                    match.Frame();
                    if (live) Thread.Sleep(66);
                }
            }
            string trouble = match.Lens.Log.Error?.Message ?? match.Lens.Log.Warning;
            if (trouble == null) return 0;
            Console.Error.WriteLine("The log is not whole: " + trouble);
            return 1;
        }
    }
}
