using System;
using System.Collections.Generic;
using System.IO;

namespace ContactLens.Tests
{
    /// <summary>Reads the test vectors that Go writes, and does on a mover all that they say but the steps. The file's head gives the format.</summary>
    sealed class Vectors : IDisposable
    {
        public struct Step
        {
            public int Unit;
            public Vec Position, Input;
            public long Radius, Speed, Dt;

            public Vec Take(Mover mover) => mover.Step(Unit, Position, Radius, Speed, Dt, Input);
        }

        readonly TextReader reader;
        readonly long[] n = new long[32]; // the numbers of the line
        Mover mover;
        string line, comment;
        long number;

        /// <summary>Opens the file named on the command line, or else the project's own.</summary>
        public Vectors()
        {
            reader = new StreamReader(Runner.Arguments.Length > 0 ? Runner.Arguments[0] : "testdata/swept-vectors.txt");
        }

        public void Dispose() => reader.Dispose();

        public List<Shape> Shapes { get; } = new List<Shape>();

        /// <summary>If set, it gets the position, the radius and the target of each landing.</summary>
        public List<Tuple<Vec, long, Vec>> Skills { get; set; }

        public Mover Mover => mover ?? (mover = new Mover(new World(Shapes)));

        public long Steps { get; private set; }

        /// <summary>How many landings have been checked on the way.</summary>
        public long Landings { get; private set; }

        /// <summary>How many of those fell short of their target.</summary>
        public long Stopped { get; private set; }

        public string Where => $"line {number} ({comment}): {line}";

        /// <summary>Reads up to the next step. It returns false at the end line, and throws if that is missing or wrong.</summary>
        public bool Next(out Step step)
        {
            step = default(Step);
            while (true)
            {
                switch (ReadLine())
                {
                    case "#": comment = line; break;
                    case "level": Shapes.Clear(); mover = null; break;
                    case "box": Shapes.Add(Shape.Box(At(0), n[3], n[4], At(5), At(8))); break;
                    case "cylinder": Shapes.Add(Shape.Cylinder(At(0), n[3])); break;
                    case "switch": Mover.Switch((int)n[0], n[1] != 0); break;
                    case "place": Mover.Place((int)n[0], At(1), n[4]); break;
                    case "remove": Mover.Remove((int)n[0]); break;
                    case "step":
                        step = new Step { Unit = (int)n[0], Position = At(1), Radius = n[4], Speed = n[5], Dt = n[6], Input = At(7) };
                        Steps++;
                        return true;
                    case "land":
                        Vec landed = Mover.Land(At(0), n[3], At(4));
                        if (landed != At(7)) throw new Exception($"{Where}\nC# gives {landed}");
                        Landings++;
                        Skills?.Add(Tuple.Create(At(0), n[3], At(4)));
                        Stopped += landed == At(4) ? 0 : 1;
                        break;
                    case "end":
                        Check.Equal(n[0], Steps + Landings, "the number of steps and landings");
                        return false;
                    default: throw new InvalidDataException(Where);
                }
            }
        }

        /// <summary>Whether the mover's last step, which ended at a position, has the results of the line.</summary>
        public bool Agrees(Vec position) =>
            position == At(10) && Mover.Dir == At(13) && Mover.Adjust == At(16) && Mover.Freed == (n[19] != 0) && Mover.Bounded == (n[20] != 0);

        Vec At(int i) => new Vec(n[i], n[i + 1], n[i + 2]);

        /// <summary>Returns the line's word. It reads the digits itself, since splitting a line would take longer than its tick.</summary>
        string ReadLine()
        {
            line = reader.ReadLine() ?? throw new InvalidDataException("The vectors stop before their end line.");
            number++;
            int at = line.IndexOf(' ');
            if (at < 0) return line;
            string word = line.Substring(0, at);
            for (int i = 0; word != "#" && at < line.Length; i++)
            {
                bool negative = line[++at] == '-';
                long value = 0;
                for (at += negative ? 1 : 0; at < line.Length && line[at] != ' '; at++) value = 10 * value + (line[at] - '0');
                n[i] = negative ? -value : value;
            }
            return word;
        }
    }
}
