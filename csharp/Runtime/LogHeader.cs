using System;
using System.Collections.Generic;
using System.Linq;

namespace ContactLens
{
    /// <summary>A log's first line. Its level is in units, as exact decimals of 1/1024ths, to which the values of another scale are rounded.</summary>
    sealed class LogHeader
    {
        /// <summary>The scale of PEPhysx and of the swept solver, and of every level.</summary>
        public const long One = 1024;

        /// <summary>The speed of the level's player, which a unit has until its first move tells its own.</summary>
        public const long DefaultSpeed = 5 * One;

        const long DefaultRadius = One / 2;

        // A level gives a box's full size: twice the half, so one fraction bit fewer.
        const int SizeBits = 9;

        /// <summary>Whether the game has its own solver.</summary>
        public readonly bool IsOwn;

        /// <summary>Raw values to a unit.</summary>
        public readonly long Scale;

        /// <summary>In 1/1024ths, as are the shapes. Those are null if there is no level.</summary>
        public readonly long DT;
        public readonly Shape[] Shapes;

        public readonly string[] Names;

        /// <summary>The scale is null unless the game has its own solver.</summary>
        public LogHeader(IList<Shape> shapes, IList<string> names, long dt, long? scale)
        {
            IsOwn = scale != null;
            Scale = scale ?? One;
            if (!LogLimits.IsScale(Scale)) return;
            DT = RoundSize(dt);
            Shapes = shapes?.Select(s => s.IsCylinder
                ? Shape.Cylinder(Round(s.Center), RoundSize(s.Radius))
                : Shape.Box(Round(s.Center), RoundSize(s.HalfX), RoundSize(s.HalfZ), Round(s.Right), Round(s.Forward))).ToArray();
            Names = names?.ToArray() ?? new string[0];
        }

        /// <summary>A hash of all but the names, which play no part in a match.</summary>
        public ulong Checksum()
        {
            ulong hash = Hash.Mix((ulong)Scale, (ulong)DT << 33);
            var line = new Line();
            foreach (Shape s in Shapes ?? new Shape[0])
            {
                line.Begin(LineKind.Test, null).Add(s.Center).Add(s.Radius).Add(s.HalfX).Add(s.HalfZ).Add(s.Right).Add(s.Forward);
                for (int i = 0; i < line.Count; i++) hash = Hash.Mix(hash, unchecked((ulong)line.Numbers[i]));
            }
            return hash;
        }

        /// <summary>The excerpt is the tick whose lines restate what stood, or null for a whole log.</summary>
        public void Write(JsonWriter json, long? excerpt)
        {
            json.Raw("{\"contactlens\":2");
            if (IsOwn) json.Raw(",\"solver\":\"own\",\"scale\":").Number(Scale);
            if (excerpt != null) json.Raw(",\"excerpt\":").Number(excerpt.Value);
            if (Shapes != null) WriteLevel(json);
            json.Raw("}\n");
        }

        void WriteLevel(JsonWriter json)
        {
            json.Raw(",\"level\":{\"version\":1,\"dt\":").Decimal(DT);
            json.Raw(",\"player\":{\"radius\":").Decimal(DefaultRadius).Raw(",\"speed\":").Decimal(DefaultSpeed).Raw("},\"colliders\":[");
            for (int i = 0; i < Shapes.Length; i++)
            {
                if (i > 0) json.Raw(",");
                WriteCollider(json, Shapes[i], i < Names.Length ? Names[i] : null);
            }
            json.Raw("]}");
        }

        static void WriteCollider(JsonWriter json, Shape shape, string name)
        {
            json.Raw("{");
            if (!string.IsNullOrEmpty(name)) json.Raw("\"name\":").Label(name).Raw(",");
            json.Raw(shape.IsCylinder ? "\"type\":\"cylinder\"" : "\"type\":\"box\"");
            WritePoint(json.Raw(",\"center\":"), shape.Center);
            if (shape.IsCylinder)
            {
                json.Raw(",\"radius\":").Decimal(shape.Radius);
            }
            else
            {
                json.Raw(",\"size\":[").Decimal(shape.HalfX, SizeBits).Raw(",").Decimal(shape.HalfZ, SizeBits).Raw("]");
                WritePoint(json.Raw(",\"right\":"), shape.Right);
                WritePoint(json.Raw(",\"forward\":"), shape.Forward);
            }
            json.Raw("}");
        }

        static void WritePoint(JsonWriter json, Vec v)
        {
            if (v.Y == 0) json.Raw("[").Decimal(v.X).Raw(",").Decimal(v.Z).Raw("]");
            else json.Raw("{\"x\":").Decimal(v.X).Raw(",\"y\":").Decimal(v.Y).Raw(",\"z\":").Decimal(v.Z).Raw("}");
        }

        // A value that is far past the limits comes out past them, and does not overflow.
        long Round(long raw)
        {
            long far = LogLimits.Roam * Scale, size = (Math.Abs(Math.Max(-far, Math.Min(raw, far))) * One + Scale / 2) / Scale;
            return raw < 0 ? -size : size;
        }

        Vec Round(Vec v) => new Vec(Round(v.X), Round(v.Y), Round(v.Z));

        // What is positive stays so.
        long RoundSize(long raw) => Math.Max(Round(raw), Math.Min(raw, 1));
    }

    /// <summary>What a reader refuses. Each check returns the reason, or null.</summary>
    sealed class LogLimits
    {
        public const int Colliders = 200000, Units = 10000, StateKeys = 1000, TickLines = 100000, NameBytes = 256, ValueBytes = 4096;
        public const long Ticks = (1L << 62) - 1;

        /// <summary>Of a text value. An escape spells one byte as six.</summary>
        public const int TextBytes = ValueBytes / 6;

        /// <summary>In units.</summary>
        public const long Roam = 1000000;
        const long Coordinate = 100000, Radius = 100, Step = 100, Input = 2, One = LogHeader.One;

        // The most bytes of a line, and of one collider in it without its name.
        const long LineBytes = 64 << 20, ColliderBytes = 290;

        const string WrongScale = " Raw values count 1024 to a unit, unless the recorder is given a scale.";

        readonly LogHeader header;
        readonly long scale, roam;

        public LogLimits(LogHeader header)
        {
            this.header = header;
            scale = header.Scale;
            roam = unchecked(Roam * scale);
        }

        public static bool IsScale(long scale) => scale >= 1 && scale <= 1L << 32;

        public string CheckHeader()
        {
            if (!IsScale(scale)) return "The scale must be from 1 to 2^32.";
            if (header.DT <= 0 || header.DT * LogHeader.DefaultSpeed > Step * One * One) return "dt must be above 0, and at most 20 seconds." + WrongScale;
            if (header.Shapes == null) return header.IsOwn ? null : "The shapes are null.";
            if (header.Shapes.Length > Colliders) return "The level has more than 200,000 colliders.";
            if (ColliderBytes * header.Shapes.Length + header.Names.Sum(name => 6L * (name?.Length ?? 0)) > LineBytes) return "The colliders' names are too long for a header.";
            for (int i = 0; i < header.Shapes.Length; i++)
            {
                string fault = CheckCollider(header.Shapes[i]);
                if (fault != null) return FormattableString.Invariant($"Collider {i} {fault}{WrongScale}");
            }
            return null;
        }

        static string CheckCollider(Shape s)
        {
            const long farthest = Coordinate * One;
            if (!IsWithin(s.Center, farthest)) return "lies beyond 100,000 units.";
            if (s.IsCylinder ? s.Radius <= 0 || s.Radius > farthest : Math.Min(s.HalfX, s.HalfZ) <= 0 || Math.Max(s.HalfX, s.HalfZ) > farthest / 2)
            {
                return "needs a size above 0, and of at most 100,000 units.";
            }
            return s.IsCylinder || IsAxis(s.Right) && IsAxis(s.Forward) ? null : "needs axes that are 0.9 to 1.1 units long.";
        }

        static bool IsAxis(Vec v)
        {
            const long shortest = One * 9 / 10, longest = One * 11 / 10 + 1;
            return IsWithin(v, longest) && Square(v) >= shortest * shortest && Square(v) <= longest * longest;
        }

        /// <summary>Checks a line that is about to be applied to the ledger.</summary>
        public string Check(Line line, Ledger ledger)
        {
            switch (line.Kind)
            {
                case LineKind.Move: return CheckMove(line);
                case LineKind.Skill: return CheckPosition(line, 0);
                case LineKind.Test: return CheckTest(line);
                case LineKind.Spawn:
                    if (ledger.Present == Units) return "More than 10,000 units are there. Call Gone for those that are removed.";
                    return CheckPosition(line, 0) ?? CheckRadius(line.Numbers[3]) ?? CheckSpeed(line.Numbers[4]);
                case LineKind.State:
                    LoggedUnit unit = ledger.Find(line.Unit);
                    return unit?.State.Count == StateKeys && !unit.StateByKey.ContainsKey(line.Name) ? "The state has more than 1,000 keys." : null;
                default: return null;
            }
        }

        string CheckMove(Line line)
        {
            int at = line.Has(Parts.Start) ? 3 : 0;
            string fault = line.Has(Parts.Start) ? CheckPosition(line, 0) : null;
            if (line.Has(Parts.Speed)) fault = CheckSpeed(line.Numbers[at++]) ?? fault;
            if (line.Has(Parts.Radius)) fault = CheckRadius(line.Numbers[at++]) ?? fault;
            if (line.Has(Parts.Input))
            {
                if (!header.IsOwn && !IsInput(line.Numbers, at)) return "The input is more than 2 units long." + WrongScale;
                at += 3;
            }
            if (line.Has(Parts.End)) fault = CheckPosition(line, at) ?? fault;
            for (int i = 0; i < line.Texts.Count; i++)
            {
                long collider = line.Numbers[at + 3 + 4 * i];
                bool known = line.Texts[i] != null ? line.Texts[i] != "" : collider >= 0 && collider < (header.Shapes?.Length ?? Colliders);
                if (!known) return "A contact has neither a unit's name nor the index of a collider of the level.";
            }
            return fault;
        }

        string CheckTest(Line line)
        {
            for (int i = 3; i < line.Count; i++)
            {
                if (!World.IsWithin(line.Numbers[i], (i < 5 ? Coordinate : Input) * scale)) return "A hit test has a size beyond 100,000 units, or an axis beyond 2.";
            }
            return CheckPosition(line, 0);
        }

        string CheckPosition(Line line, int at) => IsWithin(line.Numbers, at, roam) ? null : "A position lies beyond 1,000,000 units." + WrongScale;

        string CheckRadius(long radius) => radius > 0 && radius <= Radius * scale ? null : "A radius must be above 0, and at most 100 units." + WrongScale;

        string CheckSpeed(long speed) =>
            World.IsWithin(speed, Step * One * One / header.DT * scale / One) ? null : "A speed comes to more than 100 units a tick." + WrongScale;

        static bool IsInput(long[] v, int at)
        {
            const long tooLong = Input * One + 1;
            return IsWithin(v, at, Input * One) && v[at] * v[at] + v[at + 1] * v[at + 1] + v[at + 2] * v[at + 2] < tooLong * tooLong;
        }

        static bool IsWithin(long[] v, int at, long limit)
        {
            long x = v[at], y = v[at + 1], z = v[at + 2];
            return x >= -limit && x <= limit && y >= -limit && y <= limit && z >= -limit && z <= limit;
        }

        static bool IsWithin(Vec v, long limit) => World.IsWithin(v, limit) && World.IsWithin(v.Y, limit);

        static long Square(Vec v) => v.X * v.X + v.Y * v.Y + v.Z * v.Z;
    }
}
