using System;
using System.IO;
using System.Linq;

namespace DesyncSample
{
    /// <summary>Ten clients and their server, in one process. The server compares the checksums of each frame, and has all save when they differ.</summary>
    static class Program
    {
        const string Usage = @"usage: tanks FOLDER [float | skip | draw | order | none]
  float  a buff of client 7 computes with a float (the default)
  skip   it misses one tick of a buff
  draw   it draws one random number more
  order  it takes two tanks in the other order
  none   all clients are sound";

        public const int OddClient = 7;

        // The match's length, and how long the server's request to save takes to arrive.
        const int Ticks = 900, Delay = 30;

        public static int Main(string[] args)
        {
            Fault fault = Fault.Float;
            if (args.Length < 1 || args.Length > 2 || args[0].StartsWith("-", StringComparison.Ordinal) ||
                args.Length == 2 && !(Enum.TryParse(args[1], true, out fault) && Enum.IsDefined(typeof(Fault), fault)))
            {
                Console.Error.WriteLine(Usage);
                return 2;
            }
            Client[] clients = Play(fault, out int noticed);
            Console.WriteLine(noticed == 0 ? $"The checksums agree on all {Ticks} ticks." : $"The checksums differ on tick {noticed}.");
            if (!Save(clients, args[0])) return 1;
            Console.WriteLine($"Now run: contactlens diff \"{args[0]}/p?.jsonl.gz\"");
            return 0;
        }

        /// <summary>Plays until the clients are asked to save. It gives the first tick whose checksums differ, or 0.</summary>
        public static Client[] Play(Fault fault, out int noticed)
        {
            Client[] clients = Enumerable.Range(0, 10).Select(i => new Client(i == OddClient ? fault : Fault.None)).ToArray();
            noticed = 0;
            for (int tick = 1; tick <= (noticed == 0 ? Ticks : noticed + Delay); tick++)
            {
                foreach (Client client in clients) client.Frame();
                if (noticed == 0 && clients.Any(client => client.Log.ChecksumAt(tick) != clients[0].Log.ChecksumAt(tick))) noticed = tick;
            }
            return clients;
        }

        public static bool Save(Client[] clients, string folder)
        {
            for (int i = 0; i < clients.Length; i++)
            {
                if (clients[i].Log.Save(Path.Combine(folder, $"p{i}.jsonl.gz"))) continue;
                Console.Error.WriteLine(clients[i].Log.Error.Message);
                return false;
            }
            return true;
        }
    }
}
