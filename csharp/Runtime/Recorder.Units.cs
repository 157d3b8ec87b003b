namespace ContactLens
{
    // Units that come and go, and what happens to them between their moves.
    public sealed partial class Recorder
    {
        /// <summary>
        /// A unit appears, in place of any of the same name. Without this call it appears at its first move or hit test, with no team.
        /// A solid unit blocks the others.
        /// </summary>
        public void Spawn(in UnitSnapshot unit, string team = null, bool solid = false)
        {
            if (!Accepts(unit.Name)) return;
            if (ledger.Has(unit.Name)) Gone(unit.Name);
            BeginLine(unit.Name).Raw(",\"spawn\":").Vector(unit.Position).Raw(",\"radius\":").Number(unit.Radius).Raw(",\"speed\":").Number(unit.Speed);
            if (!string.IsNullOrEmpty(team)) json.Raw(",\"team\":").Name(team);
            if (solid) json.Raw(",\"solid\":true");
            if (unit.Swept) json.Raw(",\"solver\":\"swept\"");
            json.Raw("}\n");
            ledger.Add(tick, unit.Name).Stand(unit, unit.Position);
        }

        /// <summary>A unit is removed. Its name may be used again.</summary>
        public void Gone(string unit)
        {
            if (!IsThere(unit)) return;
            BeginLine(unit).Raw(",\"gone\":true}\n");
            ledger.Remove(tick, unit);
        }

        /// <summary>A skill has set the shown position. The unit's next move would notice that anyway; this call adds the moment and the reason.</summary>
        public void Moved(string unit, Vec shown, string why = null)
        {
            if (!IsThere(unit)) return;
            WriteMoved(unit, shown, why);
            ledger.Edit(tick, unit).Shown = shown;
        }

        /// <summary>
        /// Says where a unit's collider is, and writes only if the log has it otherwise. Moves and hit tests do this themselves, so it is
        /// needed only for a solid unit that the game has put elsewhere, before another runs into it.
        /// </summary>
        public void Placed(string unit, Vec position, long radius)
        {
            if (!IsThere(unit)) return;
            ref LoggedUnit logged = ref ledger.Find(unit);
            if (logged.IsAt(position) && logged.Radius == radius) return;
            // The line sets both positions, and a skill's move may still be waiting to be kept or lost.
            Vec shown = logged.Shown;
            bool skillWaits = shown != logged.Position && shown != position;
            WritePlaced(unit, ref ledger.Edit(tick, unit), position, radius);
            if (skillWaits) Moved(unit, shown);
        }

        /// <summary>A hit test: the classic DetectContact of the unit's collider, which has that position and radius, with the shape.</summary>
        public void Test(string unit, Vec position, long radius, string test, in Shape shape, bool hit)
        {
            if (!Accepts(unit)) return;
            if (!ledger.Has(unit)) Spawn(new UnitSnapshot(unit, position, radius, LogHeader.DefaultSpeed));
            Placed(unit, position, radius);
            BeginLine(unit).Raw(",\"test\":").Name(string.IsNullOrEmpty(test) ? "test" : test);
            if (shape.IsCylinder)
            {
                json.Raw(",\"cylinder\":{\"center\":").Vector(shape.Center).Raw(",\"radius\":").Number(shape.Radius);
            }
            else
            {
                json.Raw(",\"box\":{\"center\":").Vector(shape.Center).Raw(",\"half\":[").Number(shape.HalfX).Raw(",").Number(shape.HalfZ);
                json.Raw("],\"right\":").Vector(shape.Right).Raw(",\"forward\":").Vector(shape.Forward);
            }
            json.Raw("},\"hit\":").Bool(hit).Raw("}\n");
        }

        // Only a move can set a collider's position or radius, so this is an idle one. It is classic, since a swept one could lift the unit.
        void WritePlaced(string name, ref LoggedUnit logged, Vec position, long radius)
        {
            var unit = new UnitSnapshot(name, position, radius, logged.Speed);
            BeginMove(unit, logged, true, default(Vec)).Raw("}\n");
            logged.Stand(unit, position);
        }

        void WriteMoved(string unit, Vec shown, string why)
        {
            BeginLine(unit).Raw(",\"moved\":").Vector(shown);
            if (!string.IsNullOrEmpty(why)) json.Raw(",\"why\":").Name(why);
            json.Raw("}\n");
        }

        bool Accepts(string unit)
        {
            if (!string.IsNullOrEmpty(unit)) return IsRecording;
            Warn("A line was left out, since its unit has no name.");
            return false;
        }

        // A line for a unit that is not there would make the whole log unreadable.
        bool IsThere(string unit)
        {
            if (Accepts(unit) && ledger.Has(unit)) return true;
            Warn("A line for \"{0}\" was left out, since that unit has not spawned, or is gone.", unit);
            return false;
        }
    }
}
