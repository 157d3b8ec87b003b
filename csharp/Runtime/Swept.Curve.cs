using static ContactLens.Swept.Numbers;

namespace ContactLens.Swept
{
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
