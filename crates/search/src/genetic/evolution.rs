use plywood_game::{Rng, rng, substream};
use rand::Rng as _;
use serde::{Deserialize, Serialize};

/// How genomes of one kind are made and varied.
pub trait Species {
    /// What is being optimised.
    type Genome: Clone + Send + Sync;

    /// A member of the first generation.
    fn random(&self, rng: &mut Rng) -> Self::Genome;

    /// A child with genes of both parents.
    fn cross(&self, mother: &Self::Genome, father: &Self::Genome, rng: &mut Rng) -> Self::Genome;

    /// Changes a child a little. Every child goes through this, so the species sets the rate.
    fn mutate(&self, genome: &mut Self::Genome, rng: &mut Rng);
}

/// How one generation leads to the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breeding {
    /// How many genomes a generation has: at least 1.
    pub population: usize,
    /// How many of the fittest pass on unchanged, so that the best is never lost.
    pub elites: usize,
    /// A parent is the fittest of this many, drawn at random. More means harsher selection.
    pub tournament: usize,
    /// The share of children that have two parents rather than one.
    pub crossover: f64,
}

impl Default for Breeding {
    fn default() -> Self {
        Self { population: 32, elites: 2, tournament: 3, crossover: 0.9 }
    }
}

/// A population on its way. This is all the state there is: one that is stored and loaded goes on
/// exactly as it would have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evolution<T> {
    breeding: Breeding,
    seed: u64,
    generations: u64,
    population: Vec<T>,
}

impl<T: Clone + Send + Sync> Evolution<T> {
    /// A random population.
    pub fn new(species: &impl Species<Genome = T>, breeding: Breeding, seed: u64) -> Self {
        let rng = &mut rng(seed);
        let population = (0..breeding.population.max(1)).map(|_| species.random(rng)).collect();
        Self { breeding, seed, generations: 0, population }
    }

    /// A population of `ancestor` and its mutants.
    pub fn descended_from(
        ancestor: T,
        species: &impl Species<Genome = T>,
        breeding: Breeding,
        seed: u64,
    ) -> Self {
        let rng = &mut rng(seed);
        let mut population = vec![ancestor; breeding.population.max(1)];
        population[1..].iter_mut().for_each(|genome| species.mutate(genome, rng));
        Self { breeding, seed, generations: 0, population }
    }

    /// How many generations have been judged.
    pub fn generations(&self) -> u64 {
        self.generations
    }

    /// The genomes to be judged next, the last generation's elites first.
    pub fn population(&self) -> &[T] {
        &self.population
    }

    /// A seed for judging the present population, which is new each generation. If all genomes
    /// face the same luck, such as the same openings, their fitnesses compare better.
    pub fn trial_seed(&self) -> u64 {
        substream(self.seed, 2 * self.generations)
    }

    /// Breeds the next generation, given the fitness of each genome of the
    /// [`population`](Self::population), and returns the one that it replaces, fittest first.
    /// A fitness that is not a number ranks last, and equal ones keep their order.
    ///
    /// # Panics
    /// If there is not one fitness for each genome.
    pub fn advance(&mut self, species: &impl Species<Genome = T>, fitness: &[f64]) -> Vec<T> {
        assert_eq!(fitness.len(), self.population.len(), "each genome needs a fitness");
        let rng = &mut rng(substream(self.seed, 2 * self.generations + 1));
        self.generations += 1;
        let fitness = fitness.iter().map(|fitness| fitness.max(f64::NEG_INFINITY));
        let mut judged: Vec<_> = fitness.zip(self.population.drain(..)).collect();
        judged.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        let ranked: Vec<_> = judged.into_iter().map(|(_, genome)| genome).collect();
        let successor = |(place, genome): (usize, &T)| {
            let is_elite = place < self.breeding.elites;
            if is_elite { genome.clone() } else { self.child(species, &ranked, rng) }
        };
        self.population = ranked.iter().enumerate().map(successor).collect();
        ranked
    }

    fn child(&self, species: &impl Species<Genome = T>, parents: &[T], rng: &mut Rng) -> T {
        let mother = self.tournament_winner(parents, rng);
        let mut child = if rng.random::<f64>() < self.breeding.crossover {
            species.cross(mother, self.tournament_winner(parents, rng), rng)
        } else {
            mother.clone()
        };
        species.mutate(&mut child, rng);
        child
    }

    fn tournament_winner<'a>(&self, ranked: &'a [T], rng: &mut Rng) -> &'a T {
        let mut draw = || rng.random_range(0..ranked.len());
        let place = (1..self.breeding.tournament).fold(draw(), |place, _| place.min(draw()));
        &ranked[place]
    }
}
