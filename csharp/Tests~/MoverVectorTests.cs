using System;

namespace ContactLens.Tests
{
    static class MoverVectorTests
    {
        public static void EqualsGo()
        {
            using (var vectors = new Vectors())
            {
                long turned = 0, freed = 0, bounded = 0;
                while (vectors.Next(out Vectors.Step step))
                {
                    Mover mover = vectors.Mover;
                    Vec end = step.Take(mover);
                    if (!vectors.Agrees(end))
                    {
                        throw new Exception($"{vectors.Where}\nC# gives {end} {mover.Dir} {mover.Adjust} {mover.Freed} {mover.Bounded}");
                    }
                    turned += mover.Adjust.IsZero ? 0 : 1;
                    freed += mover.Freed ? 1 : 0;
                    bounded += mover.Bounded ? 1 : 0;
                }
                Check.True(turned > 0, "some tick met a collider");
                Console.WriteLine($"C# equals Go on {vectors.Steps} ticks: {turned} met something, {freed} were freed, {bounded} reached a bound");
                Check.True(vectors.Stopped > 0, "some skill fell short");
                Console.WriteLine($"And on {vectors.Landings} landings, of which {vectors.Stopped} fell short");
            }
        }
    }
}
