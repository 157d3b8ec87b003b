using System.Collections.Generic;

namespace ContactLens.Tests
{
    static class MoverBenchmarks
    {
        /// <summary>Times the steps of the first level of some vectors. scripts/twins.sh gives it the workload of Go's benchmark.</summary>
        public static void Tick()
        {
            var list = new List<Vectors.Step>();
            Mover mover = null;
            using (var vectors = new Vectors())
            {
                while (vectors.Next(out Vectors.Step step) && (mover == null || mover == vectors.Mover))
                {
                    mover = vectors.Mover;
                    list.Add(step);
                }
            }
            Vectors.Step[] steps = list.ToArray();
            Bench.Report($"A swept tick, over a walk of {steps.Length}", steps.Length, () =>
            {
                for (int i = 0; i < steps.Length; i++) steps[i].Take(mover);
            });
        }
    }
}
