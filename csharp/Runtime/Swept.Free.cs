using static ContactLens.Swept.Tolerances;
using static ContactLens.Swept.Numbers;

namespace ContactLens.Swept
{
    /// <summary>The search for the nearest place at which a body overlaps nothing. One is used for search after search.</summary>
    sealed class FreeSearch
    {
        readonly Scene scene;
        readonly Solid[] solids = new Solid[MaxBurying];
        readonly Curve[] curves = new Curve[MaxBurying * Curve.MostInOutline];
        readonly int[] outlines = new int[MaxBurying + 1]; // solid i has the curves from outlines[i] up to outlines[i + 1]
        int count; // of solids

        Vec origin;
        long radius;
        Point best;    // the nearest free place so far, counted from origin
        long distance; // to best
        long floor;    // earlier rounds have shown that nothing nearer is free

        public FreeSearch(Scene scene)
        {
            this.scene = scene;
        }

        /// <summary>
        /// Finds the nearest place that is free of the colliders met so far, adds those that cover that place, and repeats. Each
        /// answer is the best possible for a part of the level, so the first that nothing covers is the best for all of it.
        /// If it reaches MaxBurying or MaxNearby first, it fails and gives the start.
        /// </summary>
        public bool NearestFree(Vec start, long bodyRadius, out Vec free)
        {
            free = origin = start;
            radius = bodyRadius;
            best = default(Point);
            distance = floor = count = 0;
            while (scene.Gather(Rect.Around(origin + best.Rounded(), radius.Truncated() + 1)))
            {
                int known = count;
                for (int i = 0; i < scene.Count; i++)
                {
                    Solid c = scene[i];
                    if (!Covers(c, best) || IsAmong(c, known)) continue;
                    if (count == MaxBurying) return false;
                    solids[count++] = c;
                }
                if (count == known)
                {
                    // Rounding sinks the body by √½ of a grid step at most, which even the smallest is allowed.
                    free = origin + best.Rounded();
                    return true;
                }
                FindNearest();
            }
            return false;
        }

        bool IsAmong(Solid c, int known)
        {
            for (int i = 0; i < known; i++)
            {
                if (solids[i] == c) return true;
            }
            return false;
        }

        /// <summary>Whether a body at p overlaps c. One that only touches it is free, whatever the rounding.</summary>
        bool Covers(Solid c, Point p) => c.Outward(c.Locate(origin, p)).Shorter(c.Radius + radius - Epsilon);

        /// <summary>Tries every place where the nearest can be: the nearest point of a curve, or a crossing of the curves of two solids.</summary>
        void FindNearest()
        {
            floor = distance - GridStep;
            distance = long.MaxValue;
            for (int i = 0; i < count; i++)
            {
                outlines[i + 1] = Curve.Outline(solids[i], curves, outlines[i], origin, radius);
                for (int c = outlines[i]; c < outlines[i + 1]; c++) Try(curves[c].Nearest);
            }
            for (int i = 0; i < count; i++)
            {
                for (int j = 0; j < i; j++)
                {
                    if (MayMeet(solids[i], solids[j])) TryCrossings(i, j);
                }
            }
        }

        /// <summary>Whether a body could touch both solids at once, and the place be worth a try.</summary>
        bool MayMeet(Solid a, Solid b)
        {
            long reachA = a.Half.Length() + a.Radius + radius + GridStep, reachB = b.Half.Length() + b.Radius + radius + GridStep;
            Point fromA = a.Center(origin), fromB = b.Center(origin);
            return (fromA - fromB).Shorter(reachA + reachB) && !fromA.Shorter(floor - reachA) && !fromB.Shorter(floor - reachB);
        }

        /// <summary>It skips the curves that lie wholly beyond the best place so far.</summary>
        void TryCrossings(int one, int other)
        {
            for (int a = outlines[one]; a < outlines[one + 1]; a++)
            {
                for (int b = outlines[other]; b < outlines[other + 1]; b++)
                {
                    if (Max(curves[a].Distance, curves[b].Distance) > distance) continue;
                    int points = Curve.Crossings(ref curves[a], ref curves[b], out Point first, out Point second);
                    if (points > 0) Try(first);
                    if (points > 1) Try(second);
                }
            }
        }

        /// <summary>Keeps p if it is free and the nearest so far. Ties go to the north and then the east, whatever the order of the colliders.</summary>
        void Try(Point p)
        {
            if (p.Span() > distance || p.Shorter(floor)) return;
            for (int i = 0; i < count; i++)
            {
                if (Covers(solids[i], p)) return;
            }
            long d = p.Length();
            if (d < distance || d == distance && (p.Z > best.Z || p.Z == best.Z && p.X > best.X))
            {
                best = p;
                distance = d;
            }
        }
    }
}
