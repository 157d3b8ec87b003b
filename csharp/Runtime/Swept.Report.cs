namespace ContactLens.Swept
{
    /// <summary>What one tick decided. It is the part of Go's report that a game needs, or that the path depends on.</summary>
    sealed class Report
    {
        public Vec Input, Start, Predicted, Position, Dir;

        /// <summary>Where the move set out from: Start, or the place that the body was lifted to.</summary>
        public Vec From;

        public bool Touched; // Go's report would have a contact
        public bool Freed;   // the body was first lifted out of a collider
        public bool Bounded; // a bound on work was reached

        /// <summary>Clears it for a new tick.</summary>
        public void Begin(Vec input, Vec start, Vec predicted)
        {
            Input = input;
            Start = From = Position = start;
            Predicted = predicted;
            Dir = default(Vec);
            Touched = Freed = Bounded = false;
        }
    }
}
