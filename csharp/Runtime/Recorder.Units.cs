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
            if (ledger.Find(unit.Name).IsThere) Gone(unit.Name);
            BeginLine(unit.Name).Raw(",\"spawn\":").Vector(unit.Position).Raw(",\"radius\":").Number(unit.Radius).Raw(",\"speed\":").Number(unit.Speed);
            if (!string.IsNullOrEmpty(team)) json.Raw(",\"team\":").Name(team);
            if (solid) json.Raw(",\"solid\":true");
            if (unit.Swept) json.Raw(",\"solver\":\"swept\"");
            json.Raw("}\n");
            ledger.Replace(tick, unit.Name, default(LoggedUnit), Standing(unit, unit.Position));
        }

        /// <summary>A unit is removed. Its name may be used again.</summary>
        public void Gone(string unit)
        {
            if (!IsThere(unit, out LoggedUnit logged)) return;
            BeginLine(unit).Raw(",\"gone\":true}\n");
            ledger.Replace(tick, unit, logged, default(LoggedUnit));
        }

        /// <summary>A skill has set the shown position. The unit's next move would notice that anyway; this call adds the moment and the reason.</summary>
        public void Moved(string unit, Vec shown, string why = null)
        {
            if (!IsThere(unit, out LoggedUnit before)) return;
            WriteMoved(unit, shown, why);
            LoggedUnit after = before;
            after.Shown = shown;
            ledger.Replace(tick, unit, before, after);
        }

        /// <summary>
        /// Says where a unit's collider is, and writes only if the log has it otherwise. Moves and hit tests do this themselves, so it is
        /// needed only for a solid unit that the game has put elsewhere, before another runs into it.
        /// </summary>
        public void Placed(string unit, Vec position, long radius)
        {
            if (IsThere(unit, out LoggedUnit logged)) Place(unit, logged, position, radius);
        }

        /// <summary>A hit test: the classic DetectContact of the unit's collider, which has that position and radius, with the shape.</summary>
        public void Test(string unit, Vec position, long radius, string test, in Shape shape, bool hit)
        {
            if (!Accepts(unit)) return;
            Place(unit, FindOrSpawn(new UnitSnapshot(unit, position, radius, LogHeader.DefaultSpeed)), position, radius);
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

        void Place(string unit, in LoggedUnit before, Vec position, long radius)
        {
            if (before.IsAt(position) && before.Radius == radius) return;
            LoggedUnit after = before;
            WritePlaced(unit, ref after, position, radius);
            // That line set both positions, and a skill's move may still be waiting to be kept or lost.
            if (before.Shown != before.Position && before.Shown != position)
            {
                WriteMoved(unit, before.Shown, null);
                after.Shown = before.Shown;
            }
            ledger.Replace(tick, unit, before, after);
        }

        // Only a move can set a collider's position or radius, so this is an idle one. It is classic, since a swept one could lift the unit.
        void WritePlaced(string name, ref LoggedUnit logged, Vec position, long radius)
        {
            var unit = new UnitSnapshot(name, position, radius, logged.Speed);
            BeginMove(unit, logged, true, default(Vec)).Raw("}\n");
            logged = Standing(unit, position);
        }

        void WriteMoved(string unit, Vec shown, string why)
        {
            BeginLine(unit).Raw(",\"moved\":").Vector(shown);
            if (!string.IsNullOrEmpty(why)) json.Raw(",\"why\":").Name(why);
            json.Raw("}\n");
        }

        LoggedUnit FindOrSpawn(in UnitSnapshot unit)
        {
            LoggedUnit logged = ledger.Find(unit.Name);
            if (logged.IsThere) return logged;
            Spawn(unit);
            return Standing(unit, unit.Position);
        }

        static LoggedUnit Standing(in UnitSnapshot unit, Vec position) =>
            new LoggedUnit { IsThere = true, Position = position, Shown = position, Radius = unit.Radius, Speed = unit.Speed, Swept = unit.Swept };

        bool Accepts(string unit)
        {
            if (!string.IsNullOrEmpty(unit)) return IsRecording;
            Warn("A line was left out, since its unit has no name.");
            return false;
        }

        // A line for a unit that is not there would make the whole log unreadable.
        bool IsThere(string unit, out LoggedUnit logged)
        {
            logged = Accepts(unit) ? ledger.Find(unit) : default(LoggedUnit);
            if (!logged.IsThere) Warn("A line for \"{0}\" was left out, since that unit has not spawned, or is gone.", unit);
            return logged.IsThere;
        }
    }
}
