using System.Collections.Generic;

namespace ContactLens
{
    // The game's own values.
    public sealed partial class Recorder
    {
        const string EndOfState = "}}\n";

        // The most that a reader takes of one value, as it is spelt. An escape spells one byte of text as six.
        const int ValueBytes = 4096, TextBytes = ValueBytes / 6;

        /// <summary>A value of a unit, or of the match if the unit is null. It holds until it is reported again.</summary>
        public void State(string unit, string key, long value) => BeginState(unit, key)?.Number(value).Raw(EndOfState);

        public void State(string unit, string key, ulong value) => BeginState(unit, key)?.Number(value).Raw(EndOfState);

        public void State(string unit, string key, bool value) => BeginState(unit, key)?.Bool(value).Raw(EndOfState);

        /// <summary>Null is written as the empty text.</summary>
        public void State(string unit, string key, string value) => BeginState(unit, key)?.Text(value ?? "", TextBytes).Raw(EndOfState);

        public void State(string unit, string key, Vec value) => BeginState(unit, key)?.Vector(value).Raw(EndOfState);

        /// <summary>Null is written as the empty list.</summary>
        public void State(string unit, string key, IReadOnlyList<long> values)
        {
            int bytes = 1;
            for (int i = 0; values != null && i < values.Count && bytes <= ValueBytes; i++) bytes += Digits.Width(values[i]) + 1;
            if (bytes > ValueBytes) Warn("The list \"{0}\" was left out, since it is too long for one value.", key);
            if (bytes > ValueBytes || BeginState(unit, key) == null) return;
            json.Raw("[");
            for (int i = 0; values != null && i < values.Count; i++) json.Raw(i > 0 ? "," : "").Number(values[i]);
            json.Raw("]").Raw(EndOfState);
        }

        // Returns null if there is to be no line.
        JsonWriter BeginState(string unit, string key)
        {
            if (!IsRecording || unit != null && !IsThere(unit)) return null;
            if (!string.IsNullOrEmpty(key)) return BeginLine(unit).Raw(",\"state\":{").Name(key).Raw(":");
            Warn("A value was left out, since it has no key.");
            return null;
        }
    }
}
