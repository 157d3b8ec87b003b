namespace ContactLens.Swept
{
    // A dash is one cast and a landing. Go has no twin of it, since a log holds only where a skill put the unit.
    sealed partial class Sweep
    {
        /// <summary>Takes the body straight toward r.Predicted, up to its first touch. It is halved until the colliders in reach fit.</summary>
        public void Dash(long rawRadius, Report r)
        {
            if (!Lift(rawRadius, r)) return;
            Vec asked = r.Predicted - r.From;
            for (; !asked.IsZero && !BeginIn(Rect.Around(r.From, r.From + asked, rawRadius + Landing), r.From, rawRadius); asked = Halved(asked))
            {
                r.Bounded = true;
            }
            if (asked.IsZero) return;
            heading = Point.Of(asked).Direction();
            stopDepth = 0; // it seeks no way on, so it needs no skin
            long distance = Point.Of(asked).Along(heading);
            Cast(heading, distance, out Hit hit);
            if (hit.Travel == distance)
            {
                r.Position = origin + asked;
                return;
            }
            var path = new Path { At = heading.Times(hit.Travel), LastDir = heading };
            Land(ref path, false, r);
        }
    }
}
