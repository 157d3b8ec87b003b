namespace ContactLens
{
    /// <summary>A unit just before one of its moves, in raw values.</summary>
    public struct UnitSnapshot
    {
        /// <summary>Unique among the units that are there, and the same on every client.</summary>
        public string Name;

        /// <summary>The position of its collider, from which the move starts.</summary>
        public Vec Position;

        /// <summary>The position that the game shows, and that skills change. In a game with one position it is <see cref="Position"/>.</summary>
        public Vec Shown;

        public long Radius, Speed;

        /// <summary>Whether the swept solver makes the move, and not the classic one.</summary>
        public bool Swept;

        /// <summary>A unit that is shown where its collider is.</summary>
        public UnitSnapshot(string name, Vec position, long radius, long speed, bool swept = false)
        {
            Name = name;
            Position = Shown = position;
            Radius = radius;
            Speed = speed;
            Swept = swept;
        }
    }
}
