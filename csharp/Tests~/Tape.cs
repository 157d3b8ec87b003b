using System;
using System.IO;
using System.Text;
using System.Text.RegularExpressions;

namespace ContactLens.Tests
{
    /// <summary>A recorder on a level of two colliders, which writes to memory.</summary>
    sealed class Tape : MemoryStream
    {
        public const long DT = 68;

        public static readonly Shape[] Level =
        {
            Shape.Box(new Vec(0, 0, 5120), 5120, 512, new Vec(1024, 0, 0), new Vec(0, 0, 1024)),
            Shape.Cylinder(new Vec(2048, 0, 0), 1024),
        };

        public readonly Recorder Log;
        public int Writes;

        /// <summary>How many more bytes the disk takes.</summary>
        public long Room = long.MaxValue;

        int taken;

        public Tape()
        {
            Log = Recorder.ToStream(this, Level, null, DT);
            Take();
        }

        public override void Write(byte[] buffer, int offset, int count)
        {
            Writes++;
            base.Write(buffer, offset, (int)Math.Min(count, Room));
            Room -= count;
            if (Room < 0) throw new IOException("No space left on device");
        }

        protected override void Dispose(bool disposing)
        {
            if (Room < 0) throw new IOException("Could not close");
        }

        /// <summary>What has been written since the last call. It must be valid UTF-8.</summary>
        public string Take()
        {
            byte[] all = ToArray();
            string text = new UTF8Encoding(false, true).GetString(all, taken, all.Length - taken);
            taken = all.Length;
            return text;
        }

        /// <summary>Flushes, and checks the lines since the last call. They are given with ' for ", and without their places in the code.</summary>
        public void Expect(params string[] lines)
        {
            Log.Flush();
            Check.Equal(string.Concat(Array.ConvertAll(lines, line => line.Replace('\'', '"') + "\n")), WithoutPlaces(Take()), "the log");
        }

        public static string WithoutPlaces(string json) => Regex.Replace(json, @",""at"":(""[^""]*""|\[[^\]]*\])", "");

        public void Skip()
        {
            Log.Flush();
            Take();
        }
    }
}
