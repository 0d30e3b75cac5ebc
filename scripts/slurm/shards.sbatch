#!/usr/bin/env bash
# An array of K independent jobs, each with one shard and the journal FOLDER/shard-I.db.
#
#   sbatch --array=0-15 scripts/slurm/shards.sbatch N 16 FOLDER [OPTIONS OF COUNT]
#   queens merge all.db FOLDER/shard-*.db
#
# A job that runs out of time exits 75. Submit the array again, or just those indexes, with the same
# K: each shard resumes, and a finished one ends at once. QUEENS names the program.
#SBATCH --job-name=queens-shard
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=16
#SBATCH --time=12:00:00
#SBATCH --signal=B:USR1@60
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu

usage="usage: sbatch --array=0-15 shards.sbatch N 16 FOLDER [OPTIONS OF COUNT]"
n=${1:?$usage} shards=${2:?$usage} folder=${3:?$usage} shard=${SLURM_ARRAY_TASK_ID:?$usage}

mkdir -p "$folder"
# By exec, the count gets the signal that Slurm sends to this script before the time is up.
exec "${QUEENS:-queens}" count "$n" --shard "$shard/$shards" --journal "$folder/shard-$shard.db" \
    --threads "${SLURM_CPUS_PER_TASK:-1}" --progress "${@:4}"
