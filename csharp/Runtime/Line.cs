using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace ContactLens
{
    /// <summary>The kinds of line, each with its numbers in their order. A number in brackets is there if the line has that part.</summary>
    enum LineKind
    {
        /// <summary>The collider, and 1 for on or 0 for off.</summary>
        Switch,

        /// <summary>Position, radius, speed. The name is the team.</summary>
        Spawn,

        Gone,

        /// <summary>The shown position. The name is the skill's.</summary>
        Skill,

        /// <summary>The centre, and then a cylinder's radius or a box's half sizes and axes. The name is the test's.</summary>
        Test,

        /// <summary>[Start], [speed], [radius], [input], [end], [dir, adjust], [collider and normal of each contact]. The texts are the contacts' units.</summary>
        Move,

        /// <summary>The value, unless it is a text. The name is the key.</summary>
        State,

        /// <summary>As for state.</summary>
        Event,
    }

    /// <summary>What a line has or says. The commonest come first, which packs them into one byte.</summary>
    [Flags]
    enum Parts
    {
        None = 0,
        Input = 1 << 0,
        End = 1 << 1,
        Results = 1 << 2,
        Contacts = 1 << 3,
        Fixed = 1 << 4,
        List = 1 << 5,
        Bool = 1 << 6,
        Text = 1 << 7,
        Unsigned = 1 << 8,
        Start = 1 << 9,
        Speed = 1 << 10,
        Radius = 1 << 11,

        /// <summary>A move changes the solver: to the swept one if it has <see cref="Swept"/> too.</summary>
        Solver = 1 << 12,
        Swept = 1 << 13,
        Solid = 1 << 14,
        Threw = 1 << 15,
        Cylinder = 1 << 16,
        Hit = 1 << 17,

        /// <summary>The line is for a unit that has not appeared yet. A reader would refuse it, so it is kept and not spelt.</summary>
        Early = 1 << 18,
    }

    /// <summary>One line of a log, without its tick. It is filled in again and again, so that no line allocates.</summary>
    sealed class Line
    {
        public LineKind Kind;
        public Parts Parts;
        public string Unit, Name;

        /// <summary>The place in the game's code, if File is not null.</summary>
        public string File;
        public int Row;

        public long[] Numbers = new long[4];
        public int Count;
        public readonly List<string> Texts = new List<string>(1);

        public Line Begin(LineKind kind, string unit, string name = null, Parts parts = Parts.None, string file = null, int row = 0)
        {
            Kind = kind;
            Parts = parts;
            Unit = unit;
            Name = name;
            File = file;
            Row = row;
            Count = 0;
            if (Texts.Count > 0) Texts.Clear();
            return this;
        }

        public Line CopyOf(Line other)
        {
            Begin(other.Kind, other.Unit, other.Name, other.Parts, other.File, other.Row);
            for (int i = 0; i < other.Count; i++) Add(other.Numbers[i]);
            for (int i = 0; i < other.Texts.Count; i++) Texts.Add(other.Texts[i]);
            return this;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool Has(Parts part) => (Parts & part) != 0;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Line Add(long number)
        {
            if (Count == Numbers.Length) Array.Resize(ref Numbers, 2 * Count);
            Numbers[Count++] = number;
            return this;
        }

        public Line Add(in Vec v)
        {
            if (Count + 3 > Numbers.Length) Array.Resize(ref Numbers, 2 * Numbers.Length);
            long[] numbers = Numbers;
            int at = Count;
            numbers[at] = v.X;
            numbers[at + 1] = v.Y;
            numbers[at + 2] = v.Z;
            Count = at + 3;
            return this;
        }

        public Line Add(string text)
        {
            Texts.Add(text);
            return this;
        }

        public Vec VecAt(int index) => new Vec(Numbers[index], Numbers[index + 1], Numbers[index + 2]);

        /// <summary>Writes the line as JSON.</summary>
        public void Spell(JsonWriter json, long tick)
        {
            if (Has(Parts.Early)) return;
            json.Raw("{\"tick\":").Number(tick);
            if (Unit != null) json.Raw(",\"unit\":").Name(Unit);
            switch (Kind)
            {
                case LineKind.Switch: json.Raw(",\"collider\":").Number(Numbers[0]).Raw(",\"active\":").Bool(Numbers[1] != 0); break;
                case LineKind.Spawn: SpellSpawn(json); break;
                case LineKind.Gone: json.Raw(",\"gone\":true"); break;
                case LineKind.Skill: SpellName(json.Raw(",\"moved\":").Vector(Numbers, 0), ",\"why\":"); break;
                case LineKind.Test: SpellTest(json); break;
                case LineKind.Move: SpellMove(json); break;
                case LineKind.State: SpellValue(json.Raw(",\"state\":{").Name(Name).Raw(":")).Raw("}"); break;
                case LineKind.Event: SpellValue(json.Raw(",\"event\":").Name(Name).Raw(",\"data\":")); break;
            }
            if (Has(Parts.Fixed)) json.Raw(",\"fixed\":true");
            if (!string.IsNullOrEmpty(File)) json.Raw(",\"at\":").Place(File, Row);
            json.Raw("}\n");
        }

        void SpellName(JsonWriter json, string key)
        {
            if (!string.IsNullOrEmpty(Name)) json.Raw(key).Name(Name);
        }

        void SpellSpawn(JsonWriter json)
        {
            json.Raw(",\"spawn\":").Vector(Numbers, 0).Raw(",\"radius\":").Number(Numbers[3]);
            if (Has(Parts.Speed)) json.Raw(",\"speed\":").Number(Numbers[4]);
            SpellName(json, ",\"team\":");
            if (Has(Parts.Solid)) json.Raw(",\"solid\":true");
            if (Has(Parts.Swept)) json.Raw(",\"solver\":\"swept\"");
        }

        void SpellTest(JsonWriter json)
        {
            json.Raw(",\"test\":").Name(Name);
            if (Has(Parts.Cylinder))
            {
                json.Raw(",\"cylinder\":{\"center\":").Vector(Numbers, 0).Raw(",\"radius\":").Number(Numbers[3]);
            }
            else
            {
                json.Raw(",\"box\":{\"center\":").Vector(Numbers, 0).Raw(",\"half\":[").Number(Numbers[3]).Raw(",").Number(Numbers[4]);
                json.Raw("],\"right\":").Vector(Numbers, 5).Raw(",\"forward\":").Vector(Numbers, 8);
            }
            json.Raw("},\"hit\":").Bool(Has(Parts.Hit));
        }

        void SpellMove(JsonWriter json)
        {
            int at = 0;
            if (Has(Parts.Start)) SpellVector(json, ",\"start\":", ref at);
            if (Has(Parts.Speed)) json.Raw(",\"speed\":").Number(Numbers[at++]);
            if (Has(Parts.Radius)) json.Raw(",\"radius\":").Number(Numbers[at++]);
            if (Has(Parts.Solver)) json.Raw(Has(Parts.Swept) ? ",\"solver\":\"swept\"" : ",\"solver\":\"classic\"");
            if (Has(Parts.Input)) SpellVector(json, ",\"input\":", ref at);
            if (Has(Parts.End)) SpellVector(json, ",\"pos\":", ref at);
            if (Has(Parts.Results))
            {
                SpellVector(json, ",\"dir\":", ref at);
                SpellVector(json, ",\"adjust\":", ref at);
            }
            if (!Has(Parts.Contacts)) return;
            json.Raw(",\"contacts\":[");
            for (int i = 0; i < Texts.Count; i++, at += 4)
            {
                json.Raw(i > 0 ? ",{" : "{");
                if (Texts[i] != null) json.Raw("\"unit\":").Name(Texts[i]);
                else json.Raw("\"collider\":").Number(Numbers[at]);
                json.Raw(",\"normal\":").Vector(Numbers, at + 1).Raw("}");
            }
            json.Raw("]");
        }

        void SpellVector(JsonWriter json, string key, ref int at)
        {
            json.Raw(key).Vector(Numbers, at);
            at += 3;
        }

        JsonWriter SpellValue(JsonWriter json)
        {
            if (Has(Parts.Text)) return json.Text(Texts[0], LogLimits.TextBytes);
            if (Has(Parts.Bool)) return json.Bool(Numbers[0] != 0);
            if (Has(Parts.Unsigned)) return json.Number(unchecked((ulong)Numbers[0]));
            if (!Has(Parts.List)) return json.Number(Numbers[0]);
            json.Raw("[");
            for (int i = 0; i < Count; i++) json.Raw(i > 0 ? "," : "").Number(Numbers[i]);
            return json.Raw("]");
        }
    }
}
