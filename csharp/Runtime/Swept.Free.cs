using static ContactLens.Swept.Numbers;
using static ContactLens.Swept.Tolerances;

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

    /// <summary>A whole line or circle, part of which bounds the places where a body overlaps a solid.</summary>
    struct Curve
    {
        public const int MostInOutline = 8;

        public Point Nearest; // its nearest point to the origin
        public long Distance; // from the origin to Nearest

        Direction normal; // a line's; zero for a circle
        Point center;     // a circle's
        long radius;      // likewise

        /// <summary>The line that lies offset from the origin along its normal.</summary>
        static Curve Line(Direction normal, long offset) => new Curve { normal = normal, Nearest = normal.Times(offset), Distance = offset.Abs() };

        static Curve Circle(Point center, long radius)
        {
            long gap = radius - center.Length();
            return new Curve { center = center, radius = radius, Nearest = (-center).Direction().Times(gap), Distance = gap.Abs() };
        }

        /// <summary>Writes the curves of a solid for a body of some radius, and returns the place after them: one circle, or four and four lines.</summary>
        public static int Outline(Solid s, Curve[] curves, int at, Vec origin, long radius)
        {
            Point center = s.Center(origin), half = s.Half;
            long reach = s.Radius + radius;
            if (half.IsZero)
            {
                curves[at] = Circle(center, reach);
                return at + 1;
            }
            Direction normal = s.Axis;
            for (int side = 0; side < 4; side++)
            {
                curves[at++] = Line(normal, center.Along(normal) + half.X + reach);
                curves[at++] = Circle(center + normal.Times(half.X) + normal.Left().Times(half.Z), reach);
                normal = normal.Left();
                half = new Point(half.Z, half.X);
            }
            return at;
        }

        /// <summary>
        /// Finds the points that two curves share, and returns how many. To get the same bits in whichever order they come, it
        /// works from the one that is nearer to the origin.
        /// </summary>
        public static int Crossings(ref Curve a, ref Curve b, out Point first, out Point second)
        {
            if (b.Distance < a.Distance) return Crossings(ref b, ref a, out first, out second);
            first = second = default(Point);
            if (a.normal.IsZero && b.normal.IsZero)
            {
                Point way = b.center - a.center;
                long apart = way.Length();
                if (apart == 0 || apart > a.radius + b.radius || apart < (a.radius - b.radius).Abs()) return 0;
                // The common chord lies (apart + (a² - b²) ÷ apart) ÷ 2 from the centre of a, for radii a and b.
                long shift = Wide.MulDiv(a.radius - b.radius, a.radius + b.radius, apart);
                return a.Chord(way.Direction(), (apart + shift) / 2, ref first, ref second);
            }
            if (a.normal.IsZero) return a.Chord(b.normal, (b.Nearest - a.center).Along(b.normal), ref first, ref second);
            if (b.normal.IsZero) return b.Chord(a.normal, (a.Nearest - b.center).Along(a.normal), ref first, ref second);

            // Two lines. If they are so nearly parallel that they cross outside any level, the division could overflow.
            const long Beyond = (1L << 30) * GridStep; // farther than any level reaches
            long gap = (b.Nearest - a.Nearest).Along(b.normal), rate = a.normal.Left().Along(b.normal);
            if (gap.Abs() >= Beyond.Times(rate.Abs())) return 0;
            first = a.Nearest + a.normal.Left().Times(gap.Over(rate));
            return 1;
        }

        /// <summary>Finds the ends of the chord of a circle that lies some way from its centre in a direction.</summary>
        int Chord(Direction toward, long way, ref Point first, ref Point second)
        {
            if (way.Abs() > radius) return 0;
            Point middle = center + toward.Times(way), half = toward.Left().Times(HalfChord(radius, way));
            first = middle + half;
            second = middle - half;
            return 2;
        }
    }
}
