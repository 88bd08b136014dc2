//! The compiled part of the Python package. It converts values and calls the libraries; the
//! package's `.py` files give the functions their defaults, their types and their documentation.

mod batch;
mod convert;
mod dp;
mod evaluations;
mod exact;
mod matches;
mod network;
mod othello;
mod players;
mod records;
mod resnet;
mod samples;
mod selfplay;
mod state;
mod work;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        dp::{
            edit_distance, edit_script, fewest_coins, lcs, lcs_length, longest_increasing,
            maximum_subarray, solve_coins, take_away, ways_to_change,
        },
        exact::{count_go, count_go_graph, solve_go, solve_tictactoe},
        matches::{play_match, read_match},
        network::{
            check_network_output, mirror_images, network_layout, network_placements, read_network,
            write_atomic, write_network,
        },
        othello::{
            analyze_othello, bitboards, evaluate, explain, feature_names, features,
            pattern_indices, solve_othello,
        },
        records::read_games,
        resnet::{check_resnet_output, line_chart, predict, read_resnet},
        samples::{read_samples, write_samples},
        selfplay::SelfPlay,
        state::State,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
