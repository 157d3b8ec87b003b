using static ContactLens.Swept.Tolerances;

namespace ContactLens.Swept
{
    sealed partial class Sweep
    {
        bool AnyTouched()
        {
            for (int i = 0; i < count; i++)
            {
                if (nearby[i].Touched) return true;
            }
            return false;
        }

        /// <summary>
        /// Moves the anchor to a point at which a leg begins. It fails if a thin body has no safe way to it on the grid; a later
        /// point may still be in sight of the anchor.
        /// </summary>
        bool RecordBend(Point at)
        {
            if (core < ThinCore)
            {
                if (!Snap(at, false, out Point p)) return false;
                anchor = p;
            }
            else if ((at - anchor).Span() >= MinBend)
            {
                anchor = Point.Of(at.Rounded());
            }
            return true;
        }

        /// <summary>Puts the body back at the origin, with nothing touched.</summary>
        void ForgetPath()
        {
            anchor = default(Point);
            corrector = None;
            for (int i = 0; i < count; i++) nearby[i].Touched = false;
            Place(default(Point));
        }

        /// <summary>Completes the report of a tick, once its path is known.</summary>
        static void Summarize(Report r)
        {
            if (!r.Touched && !r.Bounded) r.Dir = r.Input;
            else if (r.Position == r.From) r.Dir = default(Vec);
        }
    }
}
